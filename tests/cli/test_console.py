import io
import sys

import pytest

from gamekit.cli import main
from gamekit.cli.commands import COMMANDS


@pytest.fixture(params=["ascii", "cp1252", "cp932"])
def console(request):
    return io.TextIOWrapper(io.BytesIO(), request.param, write_through=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_any_console(console, name, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console)
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert name.encode() in console.buffer.getvalue()


def test_a_name_in_another_script_is_printed_as_escapes(console, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["lessons", str(tmp_path / "طالب")]) == 0
    assert rb"\u0637" in console.buffer.getvalue()
