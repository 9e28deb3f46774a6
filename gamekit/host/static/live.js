// Keeps the list of tables fresh, and leaves the rest of the page alone.

const list = document.getElementById("live");
setInterval(async () => {
  const text = await fetch(location.href).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("live");
  if (fresh && fresh.innerHTML !== list.innerHTML) list.innerHTML = fresh.innerHTML;
}, 2000);
