"""A change of behaviour shows as a diff in tests/transcripts/. If it is meant, run `make transcripts`."""

import pytest

from tests.support.transcripts import FOLDER, GAMES, transcript


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_goes_as_recorded(name):
    assert transcript(name).splitlines() == (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
