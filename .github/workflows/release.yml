name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        # The addon needs the glibc that it was built on or a later one, hence the oldest Ubuntu.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Build the addon
        run: npm ci
      - name: Try the addon
        run: node --test js/test/node.test.mjs
      - uses: actions/upload-artifact@v4
        with:
          name: addon-${{ matrix.runner }}
          path: dist/node/*.node
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          # Its own target folder, since on Linux it builds in a container with an older glibc.
          args: --release --locked --out wheels --target-dir target/wheel
          manylinux: "2_28"
      - name: Try the wheel
        run: |
          python -m pip install pytest wheels/*.whl
          python -m pytest -o pythonpath=
      - uses: actions/upload-artifact@v4
        with:
          name: package-wheel-${{ matrix.runner }}
          path: wheels/*.whl

  npm:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: scripts/build-wasm
      - uses: actions/download-artifact@v5
        with:
          pattern: addon-*
          merge-multiple: true
          path: dist/node
      - name: Pack one tarball with every addon, and one with the WebAssembly
        run: |
          npx tsc --project js/node
          # It would replace the Linux addon with one that needs a newer glibc.
          npm pkg delete scripts.prepare
          npm pack . ./crates/wasm
      - uses: actions/upload-artifact@v4
        with:
          name: package-npm
          path: "*.tgz"

  draft:
    if: github.ref_type == 'tag'
    needs: npm
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.whl ./*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
