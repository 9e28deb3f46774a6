// Keeps the list of tables fresh, and leaves the rest of the page alone.

const list = document.getElementById("live");
setInterval(async () => {
  const text = await fetch(location.href).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("live");
  if (fresh && fresh.innerHTML !== list.innerHTML) list.innerHTML = fresh.innerHTML;
}, 2000);

// A double tap must not take two seats, or give one away twice.
let sentAt = -Infinity;
addEventListener("submit", (event) => {
  const { holder } = event.target.dataset; // The list may have moved under the host's pointer.
  if (event.timeStamp - sentAt < 3000 || (holder && !confirm(`Take the seat from ${holder}?`))) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => (sentAt = -Infinity));
