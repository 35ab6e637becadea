// A blocking script, so that the page is never painted in the wrong theme first.
(() => {
  function apply() {
    /** @type {{theme?: string, fourColour?: boolean, leftHanded?: boolean, tracker?: boolean}} */
    let settings = {};
    try {
      settings = JSON.parse(localStorage.getItem("golf.settings") ?? "{}") ?? {};
    } catch {
      // Storage is blocked or damaged: the defaults stand.
    }
    const root = document.documentElement;
    const chosen = settings.theme === "light" || settings.theme === "dark";
    root.dataset.theme = chosen ? settings.theme : "system";
    root.toggleAttribute("data-four-colour", settings.fourColour === true);
    root.toggleAttribute("data-left-handed", settings.leftHanded === true);
    root.toggleAttribute("data-tracker", settings.tracker === true);
  }

  apply();
  addEventListener("storage", (event) => {
    if (event.key === null || event.key === "golf.settings") apply();
  });
})();
