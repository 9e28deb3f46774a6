"""Every small change to a model answer must fail its check, unless it is just as right.

equivalent_mutants/NN.toml has a table for each task, with the reason for each change that may pass:

    [route]
    "old line -> new line" = "why that is right too"

A task with no one right answer is left out by `open_ended = "why"` in its table.
"""

import tomllib
from pathlib import Path

import pytest

from tests.support.mutants import mutants
from tests.support.solutions import solutions

pytestmark = pytest.mark.slow


def equivalent(solution):
    path = Path(__file__).parent / "equivalent_mutants" / f"{solution.lesson}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")).get(solution.name, {}) if path.exists() else {}


@pytest.mark.parametrize(
    "solution", [s for s in solutions().values() if "open_ended" not in equivalent(s)], ids=str
)
def test_only_equivalent_mutants_pass(solution, record_property):
    assert solution.task.accepts(solution.function())
    passes = [(change, solution.task.accepts(function)) for change, function in mutants(solution)]
    record_property("mutants", len(passes))
    survivors, listed = {change for change, passed in passes if passed}, equivalent(solution)
    assert passes
    assert not survivors - listed.keys(), "\n".join(
        ["add a case, or list:", *sorted(survivors - listed.keys())]
    )
    assert not listed.keys() - survivors, "these are listed as equivalent, but fail or are no longer made"
    assert all(listed.values())
