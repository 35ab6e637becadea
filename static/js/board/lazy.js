/**
 * The modules that the first move does not need. A browser remembers a failed import for the life
 * of the page, so each new attempt has a new address. That cannot mend a failure further down, so
 * these may import statically only what main.js already has.
 */

/**
 * @typedef {{
 *   "./ending.js": typeof import("./ending.js"),
 *   "./loss.js": typeof import("./loss.js"),
 *   "./dealing.js": typeof import("./dealing.js"),
 *   "./deal-dialog.js": typeof import("./deal-dialog.js"),
 *   "./coach.js": typeof import("./coach.js"),
 *   "./celebration.js": typeof import("./celebration.js"),
 *   "./settings-dialog.js": typeof import("./settings-dialog.js"),
 *   "./hole.js": typeof import("./hole.js"),
 *   "./sharing.js": typeof import("./sharing.js"),
 *   "./news.js": typeof import("./news.js"),
 *   "./session/ready-deals.js": typeof import("./session/ready-deals.js"),
 *   "../engine/runs.js": typeof import("../engine/runs.js"),
 *   "../lib/share.js": typeof import("../lib/share.js"),
 *   "../lib/install.js": typeof import("../lib/install.js"),
 *   "../lib/frame.js": typeof import("../lib/frame.js"),
 *   "../net/api.js": typeof import("../net/api.js"),
 * }} Modules
 */

/** @type {(keyof Modules)[]} What an open page needs to play on with no connection. */
const FOR_OFFLINE = [
  "./ending.js",
  "./loss.js",
  "./dealing.js",
  "./deal-dialog.js",
  "./session/ready-deals.js",
  "./coach.js",
  "../engine/runs.js",
  "./celebration.js",
  "./settings-dialog.js",
];

/** @type {Map<string, Promise<any>>} */
const modules = new Map();
/** @type {Map<string, number>} */
const failures = new Map();

export class LoadError extends Error {}

/** @type {<Path extends keyof Modules>(path: Path) => Promise<Modules[Path]>} */
export function lazy(path) {
  const attempt = failures.get(path) ?? 0;
  const module =
    modules.get(path) ??
    import(attempt ? `${path}?retry=${attempt}` : path).catch((cause) => {
      modules.delete(path);
      failures.set(path, attempt + 1);
      throw new LoadError(path, { cause });
    });
  modules.set(path, module);
  return module;
}

/** @param {unknown} error For work that can go undone, or that is tried again anyway. */
export function ignoreLoadError(error) {
  if (!(error instanceof LoadError)) throw error;
}

export function loadForOffline() {
  for (const path of FOR_OFFLINE) lazy(path).catch(ignoreLoadError);
}
