/**
 * Served in place of the worker while GOLF_SERVICE_WORKER is off. It takes over, answers nothing,
 * and removes the stored files and itself. Open pages carry on, and saved games are left alone.
 */

addEventListener("install", () => /** @type {any} */ (self).skipWaiting());

addEventListener("activate", (event) => {
  /** @type {any} */ (event).waitUntil(withdraw());
});

async function withdraw() {
  const names = (await caches.keys()).filter((name) => name.startsWith("golf-"));
  await Promise.all(names.map((name) => caches.delete(name)));
  await /** @type {any} */ (self).registration.unregister();
}
