"""What the watchdog bounds. The kinds of endless loop are in tests/course/test_exercise.py."""

import sys
from pathlib import Path

import networkx as nx
import pytest

import gamekit
from gamekit.core import watchdog
from gamekit.core.watchdog import CutOff, Watchdog, described, is_library
from tests.support.clock import counted_time  # noqa: F401

pytestmark = pytest.mark.usefixtures("counted_time")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")


def test_a_folder_whose_name_merely_begins_alike_is_no_library():
    package, python = Path(gamekit.__file__).parent, Path(pytest.importorskip("traceback").__file__).parent
    assert all(map(is_library, [gamekit.__file__, nx.__file__, str(python / "heapq.py"), "<frozen os>"]))
    assert not any(
        map(is_library, [f"{package}-lessons/a.py", f"{python}-notes/a.py", "my-site-packages/a.py"])
    )


def test_a_sleeping_loop_is_cut_off():
    def sleeps():
        while True:
            watchdog.time.sleep(0.5)

    with pytest.raises(CutOff, match="after 1 seconds"):
        Watchdog(1000, 1).call(sleeps)


class Finalised:
    def __del__(self):
        for _ in range(2000):
            pass


def loses_it_in_a_finaliser():
    Finalised()
    return max(nx.path_graph(2).order() for _ in range(5000))


def keeps_it(caught):
    try:
        for _ in range(2000):
            pass
    except BaseException as error:
        caught.append(error)
    return max(nx.path_graph(2).order() for _ in range(5000))


@pytest.mark.parametrize("swallows", [loses_it_in_a_finaliser, lambda: keeps_it([])])
def test_a_cut_off_that_is_swallowed_comes_again(swallows, monkeypatch):
    ignored = []
    monkeypatch.setattr(sys, "unraisablehook", ignored.append)
    with pytest.raises(CutOff, match="after 1,000 lines"):
        Watchdog(1000, 100).call(swallows)
    assert sys.getprofile() is None


def test_a_doubling_list_is_cut_off_on_any_platform(monkeypatch):
    def doubles():
        frontier = [0]
        for _ in range(20):
            frontier += frontier

    monkeypatch.setattr(watchdog, "LARGEST_VARIABLE", 1 << 20)
    monkeypatch.setattr(watchdog, "_SLOW_LINE", -1)
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "resource", None)
    with pytest.raises(CutOff, match="`frontier` has grown past 1 MB"):
        Watchdog(1000, 1).call(doubles)


@on_linux
def test_one_huge_allocation_is_refused_and_the_limit_put_back():
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    with pytest.raises(CutOff) as caught:
        Watchdog(1000, 1).call(lambda: Watchdog(1000, 1).call(lambda: bytes(1 << 30)))
    assert "It ran out of memory (in <lambda>" in described(caught.value)
    assert resource.getrlimit(resource.RLIMIT_DATA) == before


@on_linux
def test_importing_a_library_lifts_the_cap(monkeypatch):
    def imports():
        import colorsys  # noqa: F401

        return len(bytes(1 << 29))

    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    assert Watchdog(1000, 1).call(imports) == 1 << 29
