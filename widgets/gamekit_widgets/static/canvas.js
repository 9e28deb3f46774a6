// The canvas in the browser. markup.py puts the files canvas-*.js in front of this one.

const MOST_TAB_STOPS = 30;
const NOTICE_LIFT = 100;
const RESIZE_PAUSE_MS = 120;

const PARTS = `<div class="gk-status"><span class="gk-prompt" role="status"></span>
  <span class="gk-message" role="alert"></span></div>
  <div class="gk-connection" role="alert"></div>
  <div class="gk-picture" tabindex="-1" ${SHORTCUTS_OFF}="true"><div class="gk-paper"></div></div>
  <div class="gk-keys">By keyboard: Tab or the arrow keys move between the choices, and Enter takes one.</div>`;

// The id of a rule becomes a button, for a board to open that rule.
function withRuleButtons(words) {
  return words.split(/(\b[SF]\d+\b|^[A-Z]\d+(?=:))/).map((part, n) => {
    if (n % 2 === 0) return part;
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: part });
    button.dataset.rule = part;
    return button;
  });
}

// Returns `ask`, which sends a message to Python, and `stop`.
function startCanvas(model, el) {
  el.classList.add("gk-canvas");
  el.innerHTML = PARTS;
  const part = (name) => el.querySelector(`.gk-${name}`);
  const [status, picture] = [part("status"), part("picture")];
  const lifetime = new AbortController();
  const frames = new Map();
  let shown = {};
  let drawn = outline("");

  function drawPicture(markup) {
    const focused = picture.contains(document.activeElement) ? document.activeElement : null;
    const name = focused?.dataset.target;
    const fresh = outline(markup);
    const template = Object.assign(document.createElement("template"), { innerHTML: abridged(drawn, fresh) });
    drawn = fresh;
    const showFrames = liftFrames(template.content, frames, picture);
    patchChildren(part("paper"), template.content);
    showFrames();
    keepClearOfFinger();
    // A few choices are each a tab stop. A whole grid is one stop, with arrows inside.
    const choices = legalIn(picture);
    choices.forEach((one, n) => (one.tabIndex = n && choices.length > MOST_TAB_STOPS ? -1 : 0));
    el.classList.toggle("gk-has-choices", choices.length > 0);
    if (!focused || (focused.isConnected && focused.matches(".gk-scroller, button"))) return;
    // A second Enter must not show the next person's hand, so that button never gets the focus unasked.
    const targets = picture.dataset.byKeys === "true" ? choices.filter((one) => !one.closest("[data-dodge]")) : [];
    const same = targets.find((t) => t.dataset.target === name);
    const preferred = targets.find((t) => t.dataset.default) ?? targets.find((t) => plays(t.dataset.target));
    const next = same ?? preferred ?? targets[0] ?? picture;
    next.focus({ preventScroll: !next.closest(".gk-frame") });
    next.setAttribute(SHORTCUTS_OFF, "true");
  }

  function draw() {
    if (!model.get("revision")) return;
    const section = (numbers) => numbers.map((number) => model.get(`p${number}`)).join("<g"); // See pieces.py.
    const markup = model.get("assembly").map(section).join("<g>");
    const [prompt, message] = [model.get("prompt"), model.get("message")];
    if (prompt !== shown.prompt) part("prompt").textContent = prompt;
    if (message !== shown.message) part("message").replaceChildren(...(message ? withRuleButtons(message) : []));
    if (markup !== shown.markup) drawPicture(markup);
    shown = { prompt, message, markup };
    el.dataset.revision = model.get("revision");
  }

  const { signal } = lifetime;
  const ask = watchConnection(
    model,
    el,
    (state, words) => {
      el.dataset.connection = state;
      part("connection").textContent = words;
    },
    signal,
  );
  const send = (target) => ask({ target, revision: Number(el.dataset.revision) });
  const zoom = (factor) => frames.forEach((frame) => frame.el.isConnected && frame.zoomBy(factor));
  const keepClearOfFinger = listenToClicks(picture, { queues: () => model.get("queue"), send, signal });
  listenToKeys(picture, { send, zoom });

  // Where the top of a tall drawing is scrolled out of sight, notices appear near the click instead.
  let topInSight = true;
  const dropNotices = (pixels) => {
    for (const name of ["message", "connection"]) part(name).style.setProperty("--gk-notice-drop", `${pixels}px`);
  };
  const sight = new IntersectionObserver((changes) => (topInSight = changes.at(-1).isIntersecting) && dropNotices(0));
  sight.observe(status);
  picture.addEventListener("click", (event) => {
    if (!topInSight) dropNotices(Math.max(0, event.y - picture.getBoundingClientRect().top - NOTICE_LIFT));
  });

  let [width, pause] = [0, null];
  const sizes = new ResizeObserver(() => {
    const room = Math.floor(el.getBoundingClientRect().width);
    if (room && room !== width) {
      clearTimeout(pause);
      pause = setTimeout(() => el.dataset.connection === "gone" || model.send({ width: room }), width && RESIZE_PAUSE_MS);
      width = room;
      status.style.minHeight = "";
    }
    // Once a prompt has taken a second line, the line stays, so that the drawing does not hop.
    requestAnimationFrame(() => room && (status.style.minHeight = `${status.offsetHeight}px`));
  });
  sizes.observe(status);

  model.on("change:revision", draw);
  draw();
  function stop() {
    model.off("change:revision", draw);
    lifetime.abort();
    sizes.disconnect();
    sight.disconnect();
    clearTimeout(pause);
  }
  return { ask, stop };
}

const renderCanvas = ({ model, el }) => startCanvas(model, el).stop;
