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
  window.hasBeenQuietFor = (ms) => performance.now() - lastNews > ms;
})();
