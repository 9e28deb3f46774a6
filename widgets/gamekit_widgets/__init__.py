"""Boards, editors and steppers for Jupyter. They draw and listen; the rules live in gamekit."""

__all__: list[str] = []
