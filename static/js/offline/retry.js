/** The page that stands in for one that needs the server. It has that page's address. */

import { find } from "../lib/dom.js";

const RETRY_MS = 5000;

async function reloadIfReachable() {
  if (document.hidden || location.pathname === "/offline/") return;
  const options = { method: "HEAD", signal: AbortSignal.timeout(RETRY_MS) };
  const response = await fetch("/service-worker.js", options).catch(() => null);
  if (response?.ok) location.reload();
}

find("#retry").addEventListener("click", () => location.reload());
addEventListener("online", reloadIfReachable);
setInterval(reloadIfReachable, RETRY_MS);
