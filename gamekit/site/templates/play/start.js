// Shows the page that `gamekit play` serves. Its Python runs in a worker.

import front, { mountBoard } from "./page.js";

const SLOW_AFTER_MS = 120_000;
const loading = document.getElementById("loading");
const tell = (words) => (loading.querySelector("#stage").textContent = words);
const slow = setTimeout(() => tell("This is taking very long. Check the connection, and reload."), SLOW_AFTER_MS);

// Keeps this build for a visit without a network, in place of any other. ../../service-worker.js serves it then.
async function keepForLater() {
  const site = new URL("../..", import.meta.url);
  // The address is the one that JupyterLite gives it, since the whole site can have only one.
  await navigator.serviceWorker.register(new URL("service-worker.js?enableCache=false", site));
  const [family, name] = [`gamekit ${site} `, `gamekit ${site} ${import.meta.url}`];
  const cache = await caches.open(name);
  const files = document.body.dataset.files.split(" ").map((file) => new URL(file, import.meta.url));
  const pages = ["./", "play/", "site.css"].map((page) => new Request(new URL(page, site), { cache: "no-cache" }));
  if ((await cache.keys()).length === 0) await cache.addAll([...files, ...pages]); // all or nothing
  for (const other of await caches.keys()) if (other.startsWith(family) && other !== name) await caches.delete(other);
  await navigator.serviceWorker.ready;
  document.body.dataset.kept = "true";
}

const python = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
// Python speaks first, once it can listen.
const listening = new Promise((resolve) => python.addEventListener("message", resolve, { once: true }));
const send = (message) => listening.then(() => python.postMessage(JSON.stringify(message)));
const page = mountBoard(document.getElementById("page"), send, (parts) => front.render({ ...parts, keepsGames: true }));

function fail(cause) {
  clearTimeout(slow);
  if (!loading.isConnected) return page.take({ offline: `Python has stopped: ${cause} Reload the page. Your game is kept.` });
  loading.querySelector("progress")?.remove();
  tell(`The game could not start: ${cause}\nReload to try again.`);
}

python.onerror = (event) => fail(event.message || "a file could not be fetched.");
python.onmessage = ({ data }) => {
  if (data.failure) return fail(data.failure);
  const news = JSON.parse(data);
  page.take(news);
  if (!news.showing || !loading.isConnected) return;
  clearTimeout(slow);
  loading.remove();
  // A private window may have no service worker, and a full disk no room. The game needs neither.
  keepForLater().catch((error) => console.warn("This page will need the network next time.", error));
};
