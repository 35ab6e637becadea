/**
 * The service worker. /service-worker.js is a definition of RELEASE, and then this classic script.
 *
 * Each version and language has a cache of its own. A page names its files by their hash, so a page
 * of one version can never be given the files of another. If the browser's caches fail, every
 * request goes to the server.
 */

/**
 * @typedef {{version: string, language: string, files: string[]}} Release
 * @typedef {Record<string, {headers: Record<string, string>, body: string}>} Copies By address.
 * @typedef {Event & {waitUntil: (work: Promise<unknown>) => void}} ExtendableEvent
 * @typedef {{request: Request, respondWith: (response: Promise<Response>) => void}} FetchEvent
 */

/** TypeScript cannot check a worker's globals beside a page's. @type {any} */
const worker = self;
/** @type {Release} */
const release = worker.RELEASE;

const VERSION_PREFIX = `golf-${release.version}-`;
const OWN_CACHE = VERSION_PREFIX + release.language;
const CHOICE_CACHE = "golf-choice";
const CHOICE_KEY = "/language/";
const OFFLINE_PAGE = "/offline/";
const ORDINARY_BOARD = /^\/((deal\/(ms)?0*[1-9]\d{0,19}|game\/[\w-]+)\/)?$/;
const IN_ONE_LANGUAGE = /^\/([a-z]{2,3}(?:-[a-z]+)?)(\/(?:how-to-play|faq)\/)$/;

/** How long the server has to answer before a stored page is shown. */
const PATIENCE_MS = { board: 150, stored: 2000, other: 15_000 };

worker.addEventListener("install", (/** @type {ExtendableEvent} */ event) => {
  event.waitUntil(storeRelease().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (/** @type {ExtendableEvent} */ event) => {
  event.waitUntil(Promise.allSettled([worker.clients.claim(), dropOldVersions()]));
});

worker.addEventListener("fetch", (/** @type {FetchEvent} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith("/static/")) event.respondWith(staticFile(request));
  else if (request.mode === "navigate" && !pathname.startsWith("/api/"))
    event.respondWith(page(request, pathname));
});

worker.addEventListener("message", (/** @type {ExtendableEvent & MessageEvent} */ event) => {
  const { language } = event.data;
  const answer = rememberChoice(language)
    .then(() => storedPage("/", language))
    .then(Boolean, () => false)
    .then((isStored) => event.ports[0].postMessage(isStored));
  event.waitUntil(answer);
});

/** Any failure fails the installation, and the worker before this one carries on. */
async function storeRelease() {
  const held = await Promise.all(release.files.map(heldCopy));
  const indexes = held.flatMap((copy, index) => (copy ? [index] : []));
  const response = await fetch(`/offline/copy/?language=${release.language}&held=${indexes}`);
  /** @type {{version: string, pages: Copies, files: Copies}} */
  const { version, pages, files } = await response.json();
  if (version !== release.version) throw new Error(`The server now has version ${version}`);

  const cache = await caches.open(OWN_CACHE);
  await Promise.all(held.map((copy, index) => copy && cache.put(release.files[index], copy)));
  await store(cache, files, {});
  // Last, so that a stored page always has its files. The reply has the site's security headers.
  await store(cache, pages, Object.fromEntries(response.headers));
}

/**
 * @param {Cache} cache
 * @param {Copies} copies
 * @param {Record<string, string>} defaults headers, named in lower case as the copies' are
 */
function store(cache, copies, defaults) {
  const puts = Object.entries(copies).map(([url, { headers, body }]) =>
    cache.put(url, new Response(body, { headers: { ...defaults, ...headers } })),
  );
  return Promise.all(puts);
}

/**
 * A file as an earlier version stored it, or from the browser's own cache.
 * @param {string} url
 */
async function heldCopy(url) {
  const copy =
    (await caches.match(url, { ignoreVary: true })) ??
    (await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null));
  // Reading the body ends the request, of which an installing worker may have only three.
  return copy?.ok ? new Response(await copy.blob(), { headers: copy.headers }) : null;
}

/**
 * Every cache is searched, since a page of an earlier version may still be open.
 * @param {Request} request
 */
async function staticFile(request) {
  const stored = await caches
    .match(request, { ignoreSearch: true, ignoreVary: true })
    .catch(() => null);
  return stored ?? fetch(request);
}

/**
 * The server's page if it comes in time, and otherwise the best stored one.
 * @param {Request} request
 * @param {string} pathname
 */
async function page(request, pathname) {
  const { standIn, patience } = (await findStandIn(pathname).catch(() => null)) ?? {};
  if (!standIn) return fetch(request);

  // A late answer is aborted, or its cookie could replace the one that the stored page asks for.
  const abandon = new AbortController();
  const timer = setTimeout(() => abandon.abort(), patience);
  const response = await fetch(request, { signal: abandon.signal }).catch(() => null);
  clearTimeout(timer);
  return response && !isGatewayError(response) ? response : standIn;
}

/**
 * The stored page for an address, and how long the server has before it is shown.
 * @param {string} pathname
 */
async function findStandIn(pathname) {
  const [, named, rest] = IN_ONE_LANGUAGE.exec(pathname) ?? [];
  const path = ORDINARY_BOARD.test(pathname) ? "/" : (rest ?? pathname);
  const language = named ?? (await chosenLanguage());
  const exact = await storedPage(path, language);
  const standIn =
    exact ??
    (await storedPage(path, release.language)) ??
    (await storedPage(OFFLINE_PAGE, language)) ??
    (await storedPage(OFFLINE_PAGE, release.language));
  return { standIn, patience: PATIENCE_MS[exact ? (path === "/" ? "board" : "stored") : "other"] };
}

/**
 * A proxy's page for a site that is down. The site's own error pages name their language.
 * @param {Response} response
 */
function isGatewayError(response) {
  return response.status >= 500 && !response.headers.has("Content-Language");
}

/**
 * @param {string} path
 * @param {string} language
 */
function storedPage(path, language) {
  return caches.match(path, { cacheName: VERSION_PREFIX + language, ignoreVary: true });
}

async function chosenLanguage() {
  const choice = await caches.match(CHOICE_KEY, { cacheName: CHOICE_CACHE });
  return (await choice?.text()) || release.language;
}

/** @param {string} language empty if the player has made no choice */
async function rememberChoice(language) {
  await (await caches.open(CHOICE_CACHE)).put(CHOICE_KEY, new Response(language));
}

/** The version before this one stays, for a page of it that is open or loading. */
async function dropOldVersions() {
  const versionOf = (/** @type {string} */ name) => name.split("-")[1];
  // Oldest first.
  const old = (await caches.keys()).filter(
    (name) => name.startsWith("golf-") && name !== CHOICE_CACHE && !name.startsWith(VERSION_PREFIX),
  );
  const unused = old.filter((name) => versionOf(name) !== versionOf(old[old.length - 1]));
  await Promise.all(unused.map((name) => caches.delete(name)));
}
