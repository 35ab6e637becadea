/**
 * The service worker. /service-worker.js defines RELEASE and then imports this classic script.
 *
 * Each version and language has a cache of its own. A page names its files by their hash, so a page
 * of one version can never be given the files of another.
 */

/**
 * @typedef {{version: string, language: string, pages: string[], files: string[]}} Release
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
  event.waitUntil(worker.clients.claim());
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
  const { language, script } = event.data;
  const answer = rememberChoice(language)
    .then(() => caches.match("/", { cacheName: VERSION_PREFIX + language }))
    .then((board) => event.ports[0].postMessage(Boolean(board)));
  const isThisVersion = release.files.includes(script);
  event.waitUntil(Promise.all([answer, isThisVersion && dropOldVersions(event.source)]));
});

/** Any failure fails the installation, and the worker before this one carries on. */
async function storeRelease() {
  const pages = await Promise.all(release.pages.map(fetchAnonymousCopy));
  const cache = await caches.open(OWN_CACHE);
  await cache.addAll(release.files.map((file) => new Request(file, { priority: "low" })));
  // Last, so that a stored page always has its files.
  await Promise.all(pages.map((copy, index) => cache.put(release.pages[index], copy)));
}

/** @param {string} path */
async function fetchAnonymousCopy(path) {
  const response = await fetch(`${path}?offline=${release.language}`);
  if (!response.ok || response.headers.get("Golf-Version") !== release.version)
    throw new Error(`The server did not send version ${release.version} of ${path}`);
  // Reading the body frees the connection, of which a browser has only six.
  return new Response(await response.blob(), { headers: response.headers });
}

/**
 * Every cache is searched, since a page of an earlier version may still be open.
 * @param {Request} request
 */
async function staticFile(request) {
  return (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

/**
 * The server's page if it comes in time, and otherwise the best stored one.
 * @param {Request} request
 * @param {string} pathname
 */
async function page(request, pathname) {
  const [, named, rest] = IN_ONE_LANGUAGE.exec(pathname) ?? [];
  const path = ORDINARY_BOARD.test(pathname) ? "/" : (rest ?? pathname);
  const language = named ?? (await chosenLanguage());
  const exact = await storedPage(path, language);
  const standIn =
    exact ??
    (await storedPage(path, release.language)) ??
    (await storedPage(OFFLINE_PAGE, language)) ??
    (await storedPage(OFFLINE_PAGE, release.language));
  if (!standIn) return fetch(request);

  // A late answer is aborted, or its cookie could replace the one that the stored page asks for.
  const abandon = new AbortController();
  const patience = PATIENCE_MS[exact ? (path === "/" ? "board" : "stored") : "other"];
  const timer = setTimeout(() => abandon.abort(), patience);
  const response = await fetch(request, { signal: abandon.signal }).catch(() => null);
  clearTimeout(timer);
  return response && !isGatewayError(response) ? response : standIn;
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

/**
 * Once a page of this version is the only one open, no older file is needed.
 * @param {any} sender that page
 */
async function dropOldVersions(sender) {
  const names = await caches.keys();
  /** @type {{id: string}[]} */
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (pages.some(({ id }) => id !== sender.id) || installing || waiting) return;
  const isOld = (/** @type {string} */ name) =>
    name.startsWith("golf-") && name !== CHOICE_CACHE && !name.startsWith(VERSION_PREFIX);
  await Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
}
