/** What deal-dialog.js has yet to import statically. */

const MODULES = {
  "./dealing.js": () => import("./dealing.js"),
  "./session/ready-deals.js": () => import("./session/ready-deals.js"),
  "../lib/share.js": () => import("../lib/share.js"),
};

/** @type {(path: keyof typeof MODULES) => Promise<any>} */
export const lazy = (path) => MODULES[path]();

export const ignoreLoadError = undefined;
