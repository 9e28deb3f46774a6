// The visitor of the page: who is there, what their link asks for, and the games that their browser keeps.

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

// A browser may forbid storage.
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function keptGames() {
  const names = (attempt(() => Object.keys(localStorage)) ?? []).filter((name) => name.startsWith(GAME_PREFIX));
  const games = names.map((name) => [name.slice(GAME_PREFIX.length), attempt(() => JSON.parse(localStorage[name]))]);
  return Object.fromEntries(games.filter(([, game]) => typeof game?.time === "number" && game.text));
}

function readLink() {
  const address = new URL(location.href);
  const parts = [...address.searchParams, ...new URLSearchParams(address.hash.slice(1))];
  const named = (wanted) => parts.find(([name]) => name === wanted)?.[1];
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

// Stores a game, or without one removes it. Returns the name of the error if the browser refuses, or else "".
function keepGame({ name, game }) {
  try {
    if (game) localStorage.setItem(GAME_PREFIX + name, JSON.stringify(game));
    else localStorage.removeItem(GAME_PREFIX + name);
    return "";
  } catch (error) {
    return error.name;
  }
}

// For `readLink`, after a reload.
function rememberPlaying(name) {
  attempt(() => sessionStorage.setItem("gamekit-playing", JSON.stringify({ href: location.href, name })));
}

// What Python needs to know first.
function arrival(keepsGames, signal) {
  // In a notebook, the theme, the title and the address are JupyterLab's.
  const isAlone = !document.querySelector(".jp-NotebookPanel");
  if (isAlone) {
    document.documentElement.classList.add("gk-alone");
    document.documentElement.lang ||= "en";
    attempt(letVoilaEndItsKernel);
    // A link that differs only after the # would not load the page again.
    addEventListener("hashchange", () => readLink().code && location.reload(), { signal });
  }
  return { key: visitorKey(), link: isAlone ? readLink() : {}, games: keepsGames ? keptGames() : {} };
}
