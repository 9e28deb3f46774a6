// A board: the canvas, and round it the controls. Python writes the HTML of each slot, and hears of each control
// that has a `data-press`. markup.py puts the canvas's scripts, help.js and copy.js in front of this file.

const SLOTS = ["bar", "extras", "files", "question", "review", "sheet", "hints", "log"];
const slotHtml = (name) => `<div data-slot="${name}"></div>`;
const BOARD_PARTS = `<div class="gk-bar">${slotHtml("bar")}
  <button class="gk-more" aria-expanded="false">More</button>${slotHtml("extras")}</div>
  ${["files", "question", "review"].map(slotHtml).join("")}<div class="gk-canvas"></div>
  ${["sheet", "hints", "log"].map(slotHtml).join("")}`;

const isUsable = (control) => control.isConnected && !control.disabled && control.getClientRects().length > 0;

// A file past the limit is not sent: beyond 10 MB, Jupyter would close the connection.
function readFile(file, mostBytes) {
  return new Promise((resolve) => {
    if (file.size > mostBytes) return resolve(null);
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.error ? null : (reader.result.split(",")[1] ?? ""));
    reader.readAsDataURL(file);
  });
}

function listenToControls(el, press, help) {
  let lastPressed = null;
  el.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const { rule, press: name } = button.dataset;
    // A double click counts once. Only Undo and Redo are meant to be pressed in quick succession.
    if (event.detail === 2 && !(name === lastPressed && ["undo", "redo"].includes(name))) return;
    lastPressed = name;
    if (rule || name === "help") help.open(rule);
    else if (name) press(name, button.value);
    else if (button.matches(".gk-more")) button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
    else if (button.matches("[data-copy]")) copy(button.parentElement.querySelector("input"), button);
    else if (button.matches("[data-choose]")) button.nextElementSibling.click();
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    press(event.target.dataset.press, Object.fromEntries(new FormData(event.target)));
  });
  el.addEventListener("change", async ({ target }) => {
    if (!target.matches(":is(select, [type=file])[data-press]") || !target.value) return;
    const { press: name, mostBytes } = target.dataset;
    const file = target.files?.[0];
    press(name, file ? { name: file.name, size: file.size, base64: await readFile(file, mostBytes) } : target.value);
    target.value = ""; // so that the same can be chosen again
  });
  // Jupyter would take Enter, the arrows and letters for itself. It still gets Ctrl+S and Shift+Enter.
  el.addEventListener("keydown", (event) => {
    const forJupyter = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    if (!forJupyter && !event.target.closest(".gk-picture")) event.stopPropagation();
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

// A dragged slider has one message on its way at a time. Returns a function to call at each answer.
function listenToSlider(el, press) {
  let asked = null;
  const ask = (slider) => press(slider.dataset.press, (asked = slider.value));
  el.addEventListener("input", ({ target }) => target.type === "range" && asked === null && ask(target));
  return function answered() {
    const slider = el.querySelector("[type=range]");
    if (!slider) return;
    if (asked !== null && asked !== slider.value) return ask(slider);
    [asked, slider.value] = [null, slider.defaultValue];
  };
}

function renderBoard({ model, el }) {
  el.classList.add("gk-board", "tex2jax_ignore", "mathjax_ignore"); // Dollar signs in a name are no mathematics.
  el.innerHTML = BOARD_PARTS;
  const slot = (name) => el.querySelector(`[data-slot=${name}]`);
  const canvas = startCanvas(model, el.querySelector(".gk-canvas"));
  const picture = el.querySelector(".gk-picture");
  picture.before(slot("sheet")); // under the line that names the winner
  const press = (name, value) => canvas.ask({ press: name, value });
  const help = helpDialog("How to play", () => press("help"));
  el.append(help.dialog);
  listenToControls(el, press, help);
  const sliderAnswered = listenToSlider(el, press);
  const shown = {};

  function draw() {
    const focused = document.activeElement;
    const hadFocus = focused?.closest("[data-slot]") && el.contains(focused);
    const hadHints = shown.hints !== "";
    for (const name of SLOTS) {
      const html = model.get(name) ?? "";
      if (html === shown[name]) continue;
      shown[name] = html;
      patchChildren(slot(name), Object.assign(document.createElement("template"), { innerHTML: html }).content);
    }
    sliderAnswered();
    if (hadFocus && !isUsable(focused)) (el.querySelector(".gk-seats select") ?? picture).focus({ preventScroll: true });
    if (shown.hints && !hadHints) slot("hints").scrollIntoView({ block: "nearest" });
  }

  const fillHelp = () => help.fill(model.get("help"));
  model.on("change:revision", draw);
  model.on("change:help", fillHelp);
  draw();
  fillHelp();
  return () => {
    model.off("change:revision", draw);
    model.off("change:help", fillHelp);
    canvas.stop();
  };
}

// A board outside Jupyter. `send` carries a message to Python's `Screen.receive`, and `take` gets what the
// screen sends. `take({ offline: words })` says that Python cannot be reached, until the words are empty.
function mountBoard(el, send, render = renderBoard) {
  const [values, events] = [{ recovery: "" }, new EventTarget()];
  const model = {
    get: (name) => values[name],
    on: (name, listener) => events.addEventListener(name, listener),
    off: (name, listener) => events.removeEventListener(name, listener),
    send,
  };
  function take(news) {
    Object.assign(values, news);
    for (const name of Object.keys(news)) events.dispatchEvent(new Event(`change:${name}`));
    events.dispatchEvent(new Event("msg:custom"));
  }
  return { take, close: render({ model, el }) };
}

export { helpDialog, mountBoard };
