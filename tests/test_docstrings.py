"""`name?` has something to say about every public name."""

import importlib
import inspect
from functools import cached_property

import pytest

from gamekit.core.frozen import lazy
from gamekit.site.manual import PUBLIC_PACKAGES


def public_objects(package):
    """Each public function and class, and the methods and properties that we wrote for those classes."""
    module = importlib.import_module(package)
    for name in module.__all__:
        found = getattr(module, name)
        if inspect.isclass(found) or inspect.isroutine(found):
            yield name, found
        if inspect.isclass(found):
            ours = [base for base in found.__mro__ if base.__module__.startswith("gamekit")]
            for member in {member for base in ours for member in vars(base) if not member.startswith("_")}:
                value = inspect.getattr_static(found, member)
                if isinstance(value, property | cached_property | lazy):
                    yield f"{name}.{member}", value
                elif inspect.isfunction(getattr(value, "__func__", value)):
                    yield f"{name}.{member}", getattr(found, member)


def written_doc(name, found):
    """A dataclass without a docstring gets its signature as one."""
    text = (found.__doc__ if inspect.isclass(found) else inspect.getdoc(found)) or ""
    return "" if text.startswith(f"{name}(") else text


@pytest.mark.parametrize("package", PUBLIC_PACKAGES)
def test_every_public_function_class_and_method_has_a_docstring(package):
    assert sorted(name for name, found in public_objects(package) if not written_doc(name, found)) == []


def test_each_part_of_a_farm_game_has_a_sentence_of_its_own():
    found = public_objects("gamekit.fields_of_green")
    docs = [inspect.getdoc(part) for name, part in found if name.startswith("State.")]
    assert len(set(docs)) == len(docs) > 25
