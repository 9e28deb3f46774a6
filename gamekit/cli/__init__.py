"""The `gamekit` command."""

from gamekit.cli.commands import main

__all__ = ["main"]
