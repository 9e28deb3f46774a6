"""The slips of a first game, each turned into an error that quotes the student's line."""

import dis
import inspect
import linecache
import random
import traceback
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NoReturn

from gamekit.core.errors import InputError

_RULE_METHODS = ("moves", "after", "set_up", "winner", "points", "mover")


class SecretRead(InputError):
    """Code that may know only what one seat knows has used a card that this seat has not seen."""


class Hidden:
    """Stands in a view for a card that the seat has not seen. It prints as "?", and any other use fails."""

    def _refuse(self, *_: object) -> NoReturn:
        error = at_students_line(
            "this uses a card that the seat cannot see. Only after(), winner() and points() may read secrets."
        )
        raise SecretRead(*error.problems)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __hash__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __mod__ = __floordiv__ = _refuse
    __neg__ = __abs__ = __index__ = __getitem__ = __len__ = __contains__ = _refuse

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._refuse()

    def __repr__(self) -> str:
        return "?"

    def __reduce__(self) -> str:
        return "HIDDEN"


HIDDEN = Hidden()


def at_students_line(fault: str) -> InputError:
    """The error for a fault in the innermost running line that is not the kit's own."""
    ours = [Path(__file__).parents[1] / package for package in ("kit", "core")]
    line = next(each for each in traceback.extract_stack()[::-1] if Path(each.filename).parent not in ours)
    return _error(line.name, line.filename, line.lineno, fault)


@cache
def refuse_global_chance(game: type) -> None:
    """Raise InputError if the rules call the `random` module, which no seed and no saved game can repeat."""
    for function in _rule_functions(game):
        for step, following in pairwise(_instructions(function.__code__)):
            used = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
            used = getattr(random, str(following.argval), None) if used is random else used
            if isinstance(getattr(used, "__self__", None), random.Random):
                fault = (
                    "the random module gives other numbers each time, so a saved game could not be opened. "
                    "Declare a kit.Pile or kit.Dice, and call self.shuffle or self.roll."
                )
                raise _error_at(function, step, fault)


def changed_in_place(game: type, name: str) -> InputError:
    """The error for a list, dict or set that `after` has changed in the old position."""
    fault = (
        f"self.{name} was changed in place, which spoils the old position for Undo and for bots. "
        f"Make a new one, and return replace(self, {name}=...)."
    )
    function = inspect.getattr_static(game, "after")
    uses = (step for step in _instructions(function.__code__) if step.argval == name)
    return _error_at(function, next(uses, None), fault)


def _rule_functions(game: type) -> list[FunctionType]:
    """The methods that make the rules, and the game's other methods that they name."""
    names, functions = list(_RULE_METHODS), []
    for name in names:  # It grows on the way.
        member = inspect.getattr_static(game, name, None)
        function = member.fget if isinstance(member, property) else member
        if isinstance(function, FunctionType) and function.__module__ != "gamekit.kit.open_game":
            functions.append(function)
            names += [each for each in function.__code__.co_names if each not in names]
    return functions


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _error_at(function: FunctionType, step: dis.Instruction | None, fault: str) -> InputError:
    code = function.__code__
    number = step.positions.lineno if step and step.positions else code.co_firstlineno
    return _error(code.co_name, code.co_filename, number, fault)


def _error(function: str, file: str, number: int | None, fault: str) -> InputError:
    line = linecache.getline(file, number or 0).strip()
    return InputError(f"line {number} in {function}{f', `{line}`' if line else ''}: {fault}")
