// visitor.py puts canvas-connection.js in front of this file.

const GAME_PREFIX = "gamekit-game:";
const IS_CODE = /^gk\d/i;

function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The key stays in this browser, so a visitor finds their games again after a reload and nobody else does.
function visitorKey() {
  const fresh = randomHex();
  if (!attempt(() => localStorage.getItem("gamekit-visitor"))) attempt(() => localStorage.setItem("gamekit-visitor", fresh));
  return attempt(() => localStorage.getItem("gamekit-visitor")) ?? fresh;
}

// A browser may forbid storage, and a look at a parent from another origin.
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const outerWindow = () => (attempt(() => parent.location.href) ? parent : window);

function keptGames() {
  const names = (attempt(() => Object.keys(localStorage)) ?? []).filter((name) => name.startsWith(GAME_PREFIX));
  const games = names.map((name) => [name.slice(GAME_PREFIX.length), attempt(() => JSON.parse(localStorage[name]))]);
  return Object.fromEntries(games.filter(([, game]) => typeof game?.time === "number" && game.text));
}

function readLink() {
  const { location, performance } = outerWindow();
  const address = new URL(location.href);
  const parts = [...address.searchParams, ...new URLSearchParams(address.hash.slice(1))];
  const named = (wanted) => parts.find(([name]) => name === wanted)?.[1];
  // JupyterLite has a `code` of its own, which is Python.
  const code = parts.flat().find((text) => IS_CODE.test(text));
  for (const name of ["game", "seed", "token"]) address.searchParams.delete(name);
  if (IS_CODE.test(address.searchParams.get("code") ?? "")) address.searchParams.delete("code");
  address.hash = "";
  const last = attempt(() => JSON.parse(sessionStorage.getItem("gamekit-playing")));
  const reloaded = performance.getEntriesByType("navigation")[0]?.type !== "navigate" && last?.href === location.href;
  return { game: named("game"), seed: named("seed"), code, address: address.href, reloaded_during: reloaded && last.name };
}

// Voila ends its kernel when the page is left. The server refuses that request without the usual cookie
// against forged requests, which Voila, unlike JupyterLab, never hands out.
function letVoilaEndItsKernel() {
  if (!document.body.dataset.voila || /\b_xsrf=/.test(document.cookie)) return;
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  document.cookie = `_xsrf=${randomHex()}; path=${baseUrl}; SameSite=Strict`;
}

function initialize({ model }) {
  let trouble = "";
  model.on("msg:custom", ({ name, game }) => {
    if (!name) return;
    if (!game) return attempt(() => localStorage.removeItem(GAME_PREFIX + name));
    const before = trouble;
    try {
      localStorage.setItem(GAME_PREFIX + name, JSON.stringify(game));
      trouble = "";
    } catch (error) {
      trouble = error.name;
    }
    if (trouble !== before) model.send({ trouble });
  });
  model.on("change:playing", () => {
    const playing = { href: outerWindow().location.href, name: model.get("playing") };
    attempt(() => sessionStorage.setItem("gamekit-playing", JSON.stringify(playing)));
  });
}

function render({ model, el }) {
  const lifetime = new AbortController();
  el.classList.add("gk-notice", "gk-stopped");
  el.setAttribute("role", "alert");
  const report = (state, words) => ([el.dataset.connection, el.textContent] = [state, words]);
  watchConnection(model, el, report, lifetime.signal);
  // In a notebook, the theme, the title and the address are JupyterLab's.
  const isAlone = !document.querySelector(".jp-NotebookPanel");
  if (isAlone) {
    document.documentElement.classList.add("gk-alone");
    document.documentElement.lang ||= "en";
    attempt(letVoilaEndItsKernel);
    // A link that differs only after the # would not load the page again.
    const follow = () => readLink().code && outerWindow().location.reload();
    outerWindow().addEventListener("hashchange", follow, { signal: lifetime.signal });
  }
  model.send({ key: visitorKey(), link: isAlone ? readLink() : {}, games: model.get("keeps_games") ? keptGames() : {} });
  return () => lifetime.abort();
}

export default { initialize, render };
