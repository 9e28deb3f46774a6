// Starts JupyterLite's console unseen, and runs in it the page that `gamekit play` serves.

const CODE = "from gamekit_widgets.page import Page\nPage()";
const SLOW_AFTER_MS = 120_000;

const loading = document.getElementById("loading");
const bar = loading.querySelector("progress");

function tell(words, share) {
  loading.querySelector("#stage").textContent = words;
  if (share !== undefined) bar.value = share;
}

async function until(found) {
  while (!found()) await new Promise((resume) => setTimeout(resume, 50));
  return found();
}

async function start() {
  // Each stage's end is known, but not how far it has come, so the bar creeps towards that end.
  let stageEnd = 0.25;
  const creeping = setInterval(() => (bar.value += (stageEnd - bar.value) / 40), 100);
  const slow = setTimeout(() => tell("This is taking very long. Check the connection, and reload."), SLOW_AFTER_MS);
  try {
    await import("../config-utils.js");
    const app = await until(() => window.jupyterapp);
    await app.started;

    tell("Loading Python…", 0.25);
    stageEnd = 0.8;
    const panel = await app.commands.execute("console:create", { kernelPreference: { name: "python" } });
    panel.toolbar.hide();
    // The console takes every Enter for its prompt, so no button or link would get one.
    panel.console.node.removeEventListener("keydown", panel.console, true);
    panel.console.setConfig({ showBanner: false });
    await panel.sessionContext.ready;
    await panel.sessionContext.session.kernel.requestExecute({ code: "", silent: true }).done;

    tell("Setting up the table…", 0.8);
    stageEnd = 1;
    await panel.console.inject(CODE);
    const failure = '[data-mime-type="application/vnd.jupyter.error"], [data-mime-type="application/vnd.jupyter.stderr"]';
    const shown = await until(() => panel.node.querySelector(`.jupyter-widgets, ${failure}`));
    if (shown.matches(failure)) throw new Error(shown.textContent.trim().split("\n").pop());
    loading.remove();
  } catch (error) {
    bar.remove();
    tell(`The game could not start: ${error.message}\nReload to try again.`);
  } finally {
    clearInterval(creeping);
    clearTimeout(slow);
  }
}

start();
