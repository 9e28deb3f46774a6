name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0  # Some tests compare with the latest release.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "22"
      - name: Every check but the installs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --no-install-recommends libreoffice-calc fonts-liberation webkit2gtk-driver xvfb
          make lint test test-slow
          make test-platforms ARGS="-k 'not wine'"  # The matrix has the real Windows.
      - name: The tests of files, processes and widgets
        if: runner.os != 'Linux'
        shell: bash
        env:
          # Students' code cannot be confined on Windows.
          CLASSROOM: ${{ runner.os == 'macOS' && 'tests/classroom' || 'tests/classroom/test_limits.py tests/classroom/test_handout.py' }}
        run: |
          pip install -e ".[dev]"
          pytest -n 2 -ra --ignore tests/core/test_tables_in_spreadsheets.py \
            tests/core tests/cli tests/lab tests/widgets tests/test_samples.py $CLASSROOM
          pytest -ra -m slow tests/cli/test_every_system.py
