"""What the module of each command supplies."""

import argparse
from collections.abc import Callable
from typing import NamedTuple

from gamekit.core.errors import InputError


def fail_if_stopped(stopped: str) -> None:
    """Give the exit code of a run that ended early, once its finished work has been written."""
    if stopped == "interrupted":
        raise KeyboardInterrupt
    if stopped:
        raise InputError(f"the run was {stopped}. What was finished is kept.")


class Command(NamedTuple):
    """One word after `gamekit`. Its module is imported for `--help`, so heavy imports belong inside `run`."""

    name: str
    purpose: str
    """For the list of commands: lower case, no full stop."""
    epilog: str
    """The last line of its help, such as an example."""
    declare: Callable[[argparse.ArgumentParser], None]
    """Adds its arguments to the parser."""
    run: Callable[[argparse.Namespace], None]
    """Does the work. A ValueError or OSError is told to the user in one line."""
    passes_on: bool = False
    """If True, all from the first option on is for another program, and arrives as `options.passed_on`."""
