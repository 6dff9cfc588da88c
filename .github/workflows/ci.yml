name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - uses: actions/setup-node@v4
        with: { node-version: "22" }
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: models-${{ runner.os }}-${{ hashFiles('zotopics/vectors/models.py') }}
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        run: python tests/run.py

  build:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - uses: actions/setup-node@v4
        with: { node-version: "22" }
      - run: pip install -c .ci/constraints.txt uv
      - run: uv build --wheel --out-dir dist
      - name: Build the .xpi and its update manifest
        run: |
          npm --prefix zotero-addon ci
          npm --prefix zotero-addon run build -- --wheel "$PWD"/dist/*.whl --out "$PWD/dist" \
            --address "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/latest/download"
      - uses: actions/upload-artifact@v4
        with: { name: zotopics, path: dist/ }
