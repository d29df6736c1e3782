name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest
      - run: python -m tests.install_check wheel

  apps:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    strategy:
      fail-fast: false
      matrix:
        # A Linux app runs only on systems as new as the one that built it.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: bash .ci/system-packages
      - run: python -m pip install ".[app]"
      - run: python app/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: digitpad-${{ runner.os }}
          path: dist/digitpad-*
          if-no-files-found: error
