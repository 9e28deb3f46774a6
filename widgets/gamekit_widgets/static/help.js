// A page to read, in a dialog. `ask` is called as it opens, and `fill` takes the page's HTML.
function helpDialog(title, ask) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "gk-help", ariaLabel: title });
  dialog.innerHTML = `<div class="gk-help-top"><h2></h2><button type="button">Close</button></div>
    <div class="gk-help-page" role="region" tabindex="0" autofocus></div>`;
  const page = dialog.querySelector(".gk-help-page");
  dialog.querySelector("h2").textContent = title;
  page.ariaLabel = `${title}: the text`;
  let [html, rule] = ["", null];

  function fill(fresh = html) {
    html = fresh;
    if (!dialog.open) return;
    page.innerHTML = html || "<p>Loading…</p>";
    const text = [...page.querySelectorAll("[data-rule-text]")].find((each) => each.dataset.ruleText === rule);
    text?.setAttribute("aria-current", "true");
    const scroll = () => (text ? text.scrollIntoView({ block: "center" }) : page.scrollTo(0, 0));
    scroll();
    // The pictures above the rule take their room a moment later.
    if (text) Promise.allSettled([...page.querySelectorAll("img")].map((each) => each.decode())).then(scroll);
  }

  function open(atRule = null) {
    rule = atRule;
    dialog.showModal();
    fill();
    ask();
  }

  dialog.querySelector("button").addEventListener("click", () => dialog.close());
  // The second half of a double click on the button lands beside the dialog.
  dialog.addEventListener("click", (event) => event.target === dialog && event.detail === 1 && dialog.close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // or Jupyter takes the keys
  return { dialog, open, fill };
}
