/** A page's side of the service worker. Plain HTTP and some private windows have no worker. */

export const LANGUAGE_COOKIE = "golf_language";

const workers = document.documentElement.hasAttribute("data-service-worker")
  ? navigator.serviceWorker
  : undefined;

export function chosenLanguage() {
  return document.cookie.match(`(?:^|; )${LANGUAGE_COOKIE}=([\\w-]+)`)?.[1] ?? "";
}

/** Install the worker, and look for a newer one whenever the player or the connection returns. */
export async function keepForOffline() {
  if (!workers) return;
  workers.addEventListener("controllerchange", askWorker);
  askWorker();
  // Safari clears a site's storage after seven days without a visit, unless it grants this. Firefox
  // would interrupt the player to ask, and clears storage only when the disk is nearly full.
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist().catch(() => {});
  const update = async () => {
    if (document.hidden) return;
    try {
      const registration = await workers.register("/service-worker.js");
      await registration.update();
    } catch {
      // No connection, or the browser refuses workers. The page works without one.
    }
  };
  addEventListener("online", update);
  document.addEventListener("visibilitychange", update);
  await update();
}

/**
 * Give the worker, which cannot read cookies, the player's language.
 * @returns {Promise<boolean>} whether it holds the pages in that language
 */
export async function askWorker() {
  const worker = workers?.controller;
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ language: chosenLanguage() }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    // A worker that is being withdrawn does not answer.
    setTimeout(resolve, 2000, false);
  });
}
