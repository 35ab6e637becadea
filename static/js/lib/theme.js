// Puts the settings on <html> for the style sheets. It blocks, so that no page is painted without them.
(() => {
  const KEY = "golf.settings";
  const SWITCHES = {
    calm: "data-calm",
    fourColour: "data-four-colour",
    leftHanded: "data-left-handed",
    markPlayable: "data-mark-playable",
    tracker: "data-tracker",
  };
  const root = document.documentElement;
  const tabletOrSmaller = matchMedia("(pointer: coarse), (max-width: 64em)");
  /** @type {Record<string, any>} */
  let settings = {};

  function apply() {
    root.dataset.theme = ["light", "dark"].includes(settings.theme) ? settings.theme : "system";
    root.dataset.table = settings.table ?? "parkland";
    root.toggleAttribute("data-large-print", settings.largePrint ?? tabletOrSmaller.matches);
    for (const [name, attribute] of Object.entries(SWITCHES)) {
      root.toggleAttribute(attribute, settings[name] === true);
    }
  }

  function read() {
    try {
      settings = JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
    } catch {
      // Storage is blocked or damaged: the defaults stand.
    }
    apply();
  }

  read();
  tabletOrSmaller.onchange = apply;
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && read());
  addEventListener("golf:settings", (event) => {
    settings = /** @type {CustomEvent} */ (event).detail;
    apply();
  });
})();

// The first use of Intl loads its data, for 100 ms on a slow phone. Here that overlaps the wait for
// the style sheets.
new Intl.NumberFormat();
