// Reports each text that ever appears on the page, hidden or spoken, to `window.reportText`.
(() => {
  const ATTRIBUTES = [
    "aria-label",
    "aria-valuetext",
    "aria-description",
    "alt",
    "title",
    "placeholder",
  ];
  const METAS = "meta[name=description], meta[property$=title], meta[property$=alt]";
  const seen = new Set();
  let lastNews = performance.now();

  function note(text) {
    const words = text?.replace(/\d+/g, "0").trim();
    if (!words || seen.has(words)) return;
    seen.add(words);
    lastNews = performance.now();
    if (/[a-z]{2}/i.test(words)) window.reportText(text.trim(), location.pathname);
  }

  function read(node) {
    if (node.nodeType === Node.TEXT_NODE) {
      if (!node.parentElement?.closest("script, style")) note(node.data);
    } else if (node.nodeType === Node.ELEMENT_NODE) {
      for (const name of ATTRIBUTES) note(node.getAttribute(name));
      if (node.matches(METAS)) note(node.content);
      node.childNodes.forEach(read);
    }
  }

  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      for (const node of type === "childList" ? addedNodes : [target]) read(node);
    }
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ATTRIBUTES,
  });

  navigator.share = async ({ text }) => note(text);

  // Requests and commands that have had no answer yet.
  const awaited = new Set();
  function answered(request) {
    if (awaited.delete(request)) lastNews = performance.now();
  }

  const plainFetch = window.fetch;
  window.fetch = (...parts) => {
    awaited.add(parts);
    return plainFetch(...parts).finally(() => answered(parts));
  };

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      awaited.add(this);
      this.addEventListener("open", () => answered(this));
      this.addEventListener("close", () => awaited.clear());
      this.addEventListener("message", ({ data }) => answered(JSON.parse(data).re));
    }

    send(text) {
      const { id } = JSON.parse(text);
      if (id && navigator.onLine) awaited.add(id);
      super.send(text);
    }
  };

  new PerformanceObserver(() => (lastNews = performance.now())).observe({ type: "resource" });
  window.hasBeenQuietFor = (ms) => !awaited.size && performance.now() - lastNews > ms;
})();
