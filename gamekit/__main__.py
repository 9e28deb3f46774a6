"""`python -m gamekit`, for where the `gamekit` command is not on PATH."""

from gamekit.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
