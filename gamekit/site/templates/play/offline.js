// The front page and the page to play on, without a network. start.js fills the cache.
// The build puts this in front of JupyterLite's service worker, which gets every other request.
{
  const PATIENCE_MS = 3000;

  // A page is asked for each time, so that a new build shows at once.
  async function freshOrKept(request, address) {
    const kept = await caches.match(address);
    if (!kept) return fetch(request);
    const fresh = fetch(request).then((response) => (response.status < 500 ? response : kept), () => kept);
    return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
  }

  self.addEventListener("fetch", (event) => {
    const { request } = event;
    const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
    const path = address.startsWith(registration.scope) && address.slice(registration.scope.length);
    if (/^play\/\w+\/./.test(path)) event.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
    else if (["", "play/", "site.css"].includes(path) && request.destination) event.respondWith(freshOrKept(request, address));
  });
}
