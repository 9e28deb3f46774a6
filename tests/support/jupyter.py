"""Notebooks in a real JupyterLab, driven through the browser."""

import contextlib
import shutil
import tempfile
import uuid
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.support.browser import CanvasOnPage, chromium, new_page
from tests.support.servers import jupyter_lab

_PANEL = "jupyterapp.shell.currentWidget"


class Notebook:
    """A notebook that is open on `page`, with its kernel ready. `folder` is where the kernel runs."""

    def __init__(self, page, folder, *, touch=False):
        self.page = page
        self.folder = folder
        self.touch = touch
        self._wait_for_kernel()
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def run_all(self):
        """Run every cell and scroll back to the top. A traceback fails the test."""
        self.page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
        errors = self.page.evaluate(
            f"""() => {_PANEL}.content.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error").map(error => error.traceback.join("\\n"))"""
        )
        assert not errors, "\n".join(errors)
        self.page.evaluate(f"() => {{ {_PANEL}.content.activeCellIndex = 0 }}")
        self.scroll_to(0)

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

    def _wait_for_kernel(self):
        self.page.wait_for_function(
            f"""() => {{
                const kernel = window.jupyterapp && {_PANEL}?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }}""",
            polling=100,
        )


class Lab:
    """Opens notebooks on a running server, each in its own folder and window."""

    def __init__(self, server, root, browser):
        self.server = server
        self.root = root
        self.browser = browser
        self._pages = []

    def open(self, *cells, dark=False, touch=False, run=True):
        """Open and run a notebook made of these code cells, or a copy of the one at a `Path`."""
        name = uuid.uuid4().hex[:8]
        folder = self.root / name
        if isinstance(cells[0], Path):
            file = _copy_notebook(cells[0], folder)
        else:
            file = _write_notebook(cells, folder)
        page = new_page(self.browser, dark=dark, touch=touch)
        self._pages.append(page)
        page.goto(self.server.url(f"lab/workspaces/{name}/tree/{name}/{file.name}"))
        notebook = Notebook(page, folder, touch=touch)
        if run:
            notebook.run_all()
        return notebook

    def close(self):
        """Close every page that this object opened, and end the kernels."""
        while self._pages:
            self._pages.pop().close()
        for session in self.server.request("GET", "api/sessions"):
            self.server.request("DELETE", f"api/sessions/{session['id']}")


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
