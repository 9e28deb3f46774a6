function render({ model, el }) {
  el.classList.add("gk-help");
  el.innerHTML = `<button type="button" class="jupyter-widgets jupyter-button widget-button" aria-haspopup="dialog"></button>
    <dialog><div class="gk-help-top"><h2></h2>
      <button type="button" class="jupyter-widgets jupyter-button widget-button">Close</button></div>
      <div class="gk-help-page" role="region" tabindex="0" autofocus></div></dialog>`;
  const [opener, dialog] = el.children;
  const page = dialog.querySelector(".gk-help-page");
  const title = model.get("description");
  opener.textContent = dialog.querySelector("h2").textContent = dialog.ariaLabel = title;
  page.ariaLabel = `${title}: the text`;
  let rule = null;

  function fill() {
    if (!dialog.open) return;
    page.innerHTML = model.get("html") || "<p>Loading…</p>";
    const text = [...page.querySelectorAll("[data-rule-text]")].find((each) => each.dataset.ruleText === rule);
    text?.setAttribute("aria-current", "true");
    const scroll = () => (text ? text.scrollIntoView({ block: "center" }) : page.scrollTo(0, 0));
    scroll();
    // The pictures above the rule take their room a moment later.
    if (text) Promise.allSettled([...page.querySelectorAll("img")].map((each) => each.decode())).then(scroll);
  }

  function open(atRule) {
    rule = atRule;
    dialog.showModal();
    fill();
    model.send({});
  }

  const lifetime = new AbortController();
  const { signal } = lifetime;
  function openAtRule({ target }) {
    const link = target.closest?.("[data-rule]");
    if (link && el.closest(".gk-board")?.contains(link)) open(link.dataset.rule);
  }
  addEventListener("click", openAtRule, { capture: true, signal });
  opener.addEventListener("click", () => open(null));
  dialog.querySelector("button").addEventListener("click", () => dialog.close());
  // The second half of a double click on the button lands beside the dialog.
  dialog.addEventListener("click", (event) => event.target === dialog && event.detail === 1 && dialog.close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // or Jupyter takes the keys
  model.on("change:html", fill);
  return () => {
    model.off("change:html", fill);
    lifetime.abort();
  };
}

export default { render };
