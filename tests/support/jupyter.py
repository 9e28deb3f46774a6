"""Notebooks in a real JupyterLab, driven through the browser."""

import contextlib
import json
import shutil
import tempfile
import uuid
import warnings
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import TimeoutError as TimedOut

from tests.support.browser import TIMEOUT, WINDOW, CanvasOnPage, chromium, new_context
from tests.support.servers import PATIENCE, jupyter_lab

_PANEL = "jupyterapp.shell.currentWidget"
_KERNEL = f"(window.jupyterapp && {_PANEL}?.sessionContext?.session?.kernel)"
_IS_READY = f'{_KERNEL}?.connectionStatus === "connected" && {_KERNEL}.status === "idle"'
_STATE = f"""({{
    tab: window.jupyterapp && {_PANEL}?.title.label,
    connection: {_KERNEL}?.connectionStatus,
    kernel: {_KERNEL}?.status,
    dialog: document.querySelector(".jp-Dialog")?.innerText,
}})"""


class NoKernel(Exception):
    pass


class Notebook:
    """A notebook that is open on `page`, with its kernel ready. `folder` is where the kernel runs."""

    def __init__(self, page, folder, *, touch=False):
        self.page = page
        self.folder = folder
        self.touch = touch
        self._wait_until_ready()

    def run_all(self):
        """Run every cell and scroll back to the top. A traceback fails the test."""
        self.command("notebook:run-all-cells")
        errors = self.page.evaluate(
            f"""() => {_PANEL}.content.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error").map(error => error.traceback.join("\\n"))"""
        )
        assert not errors, "\n".join(errors)
        self.page.evaluate(f"() => {{ {_PANEL}.content.activeCellIndex = 0 }}")
        self.scroll_to(0)

    def run_cell(self, index):
        self.command("notebook:run-cell", cell=index)

    def run_until(self, words):
        """Run the code cells up to the first one that holds these words."""
        for index, cell in enumerate(self.contents()["cells"]):
            if cell["cell_type"] == "code":
                self.run_cell(index)
                if words in cell["source"]:
                    return

    def command(self, name, cell=None):
        """Carry out one of JupyterLab's commands, on the cell of this index if one is given."""
        if cell is not None:
            self.page.evaluate(f"() => {{ {_PANEL}.content.activeCellIndex = {cell} }}")
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def contents(self):
        """The notebook as the page has it, saved or not."""
        return self.page.evaluate(f"{_PANEL}.content.model.toJSON()")

    def save(self):
        self.page.evaluate(f"{_PANEL}.context.save()")

    def saved(self, words):
        """The notebook's file, once it has saved itself with these words in a cell's metadata."""
        (path,) = self.folder.glob("*.ipynb")
        for _ in range(PATIENCE * 10):
            text = path.read_text(encoding="utf-8")
            cells = json.loads(text)["cells"] if text.endswith("}\n") else []
            if any(words in json.dumps(cell["metadata"]) for cell in cells):
                return path
            self.page.wait_for_timeout(100)
        raise AssertionError(f"the notebook was not saved with {words!r}")

    def reload(self):
        self.page.reload()
        self._wait_until_ready()

    def run(self, code):
        """Run code in the notebook's kernel, as the next cell would, and return what it prints."""
        reply = self.page.evaluate(
            f"""async code => {{
                let printed = "";
                const request = {_PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
                request.onIOPub = ({{ content }}) => {{
                    if (content.name === "stdout") printed += content.text;
                }};
                return {{ ...(await request.done).content, printed }};
            }}""",
            code,
        )
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return reply["printed"].strip()

    def restart_kernel(self):
        """Restart the kernel and clear the outputs, so that no old board can be taken for a new one."""
        self.page.evaluate(
            f"""async () => {{
                await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
                await {_PANEL}.sessionContext.restartKernel();
            }}"""
        )
        self._wait_for_kernel()

    def canvas(self, index=0):
        return CanvasOnPage(self.page, index, touch=self.touch)

    def button(self, name, index=0):
        """A button in the outputs, by its visible text."""
        return self.page.locator(".jp-OutputArea").get_by_role("button", name=name).nth(index)

    def scroll_to(self, top):
        """Scroll, and return how far the notebook really is scrolled and how much of it shows."""
        return self.page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer").evaluate(
            "(view, top) => { view.scrollTop = top; return [view.scrollTop, view.clientHeight] }", top
        )

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def _wait_until_ready(self):
        self._wait_for_kernel()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def _wait_for_kernel(self):
        for _ in range(10):
            with contextlib.suppress(TimedOut):
                self.page.wait_for_function(_IS_READY, polling=100, timeout=TIMEOUT / 10)
                return
            # A page that has missed the kernel's "idle" hears no other until it asks something.
            self.page.evaluate(f"void {_KERNEL}?.requestKernelInfo().catch(() => null)")
        raise NoKernel(self.page.evaluate(_STATE))


class Lab:
    """Opens notebooks on a running server, each in a folder and with a kernel of its own.

    Loading JupyterLab takes longer than most tests, so a window that `tidy` has emptied is used again.
    """

    def __init__(self, server, root, browser):
        self.server = server
        self.root = root
        self.browser = browser
        self._profiles = {}
        self._busy, self._spare = [], []

    def open(self, *cells, dark=False, touch=False, run=True):
        """Open and run a notebook made of these code cells, or a copy of the one at a `Path`."""
        try:
            notebook = self.show(self._file_of(cells), dark=dark, touch=touch)
        except NoKernel as state:
            # No cell has run yet, so this is Jupyter's own failure. Take a new window and a new kernel.
            warnings.warn(f"JupyterLab did not start a kernel: {state}", stacklevel=2)
            self._busy.pop().close()
            notebook = self.show(self._file_of(cells), dark=dark, touch=touch)
        if run:
            notebook.run_all()
        return notebook

    def _file_of(self, cells):
        folder = self.root / uuid.uuid4().hex[:8]
        if isinstance(cells[0], Path):
            return _copy_notebook(cells[0], folder)
        return _write_notebook(cells, folder)

    def show(self, file, *, dark=False, touch=False):
        """Open a file of the server's in a window that shows nothing else."""
        if (dark, touch) not in self._profiles:
            scheme = "dark" if dark else "light"
            self._profiles[dark, touch] = new_context(self.browser, color_scheme=scheme, has_touch=touch)
        profile, path = self._profiles[dark, touch], file.relative_to(self.root).as_posix()
        page = next((page for page in self._spare if page.context is profile), None)
        if page:
            self._spare.remove(page)
            page.evaluate(_OPEN, path)
        else:
            page = profile.new_page()
            page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
            page.goto(self.server.url(f"lab/workspaces/{uuid.uuid4().hex[:8]}/tree/{path}"))
        self._busy.append(page)
        return Notebook(page, file.parent, touch=touch)

    def end_kernels(self):
        for session in self.server.request("GET", "api/sessions"):
            self.server.request("DELETE", f"api/sessions/{session['id']}")

    def tidy(self):
        """Close the notebooks and end their kernels. One window is kept for the next notebook."""
        windows, self._busy = self._busy, []
        for page in windows[1:]:
            page.close()
        for page in windows[:1]:
            page.evaluate(_CLOSE_ALL)
            page.set_viewport_size(WINDOW)
            self._spare.append(page)
        self.end_kernels()

    def close(self):
        """Close every window."""
        for profile in self._profiles.values():
            profile.close()


_OPEN = """async path => {
    const panel = await jupyterapp.commands.execute("docmanager:open", { path });
    await panel.revealed;
    jupyterapp.shell.activateById(panel.id);
}"""
_CLOSE_ALL = """async () => {
    for (const panel of [...jupyterapp.shell.widgets("main")]) {
        // A save that is under way fails once its notebook is closed. Its dialog would come after the
        // clicks below, and keep the focus from the next notebook.
        if (panel.context) panel.context._handleError = () => {};
        await panel.sessionContext?.shutdown();
        panel.dispose();
    }
    for (const button of document.querySelectorAll(".jp-Dialog .jp-mod-reject")) button.click();
    jupyterapp.shell.expandLeft();
}"""


@contextlib.contextmanager
def running_lab():
    """A server and a browser for a script. Tests use the fixture `lab`."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        root.mkdir()
        with jupyter_lab(Path(scratch, "home"), root) as server, chromium() as browser:
            yield Lab(server, root, browser)


def _write_notebook(cells, folder):
    folder.mkdir()
    return _save(new_notebook(cells=[new_code_cell(cell) for cell in cells]), folder / "test.ipynb")


def _copy_notebook(source, folder):
    folder.mkdir()
    # Lessons may read tables or show pictures that lie beside them.
    for pattern in ("*.csv", "*.xlsx", "*.svg"):
        for file in source.parent.glob(pattern):
            shutil.copy(file, folder)
    return _save(nbformat.read(source, as_version=4), folder / source.name)


def _save(notebook, path):
    notebook.metadata.setdefault("kernelspec", {"name": "python3", "display_name": "Python 3"})
    nbformat.write(notebook, path)
    return path
