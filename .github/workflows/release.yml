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
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, parts: cli wheel addon }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, parts: cli wheel }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, parts: cli wheel addon }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, parts: cli wheel }
          - { runner: macos-15, target: aarch64-apple-darwin, parts: cli wheel addon }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, parts: cli wheel addon }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, parts: cli wheel addon }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup target add ${{ matrix.target }}
      - run: scripts/release --target ${{ matrix.target }} ${{ matrix.parts }}
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.target }}
          path: target/packages

  portable:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/download-artifact@v5
        with:
          pattern: native-*
          merge-multiple: true
          path: target/packages
      - run: scripts/release sdist npm wasm extension
      - uses: actions/upload-artifact@v4
        with:
          name: release
          # The addons are inside the npm package.
          path: |
            target/packages
            !target/packages/*.node

  draft:
    if: github.ref_type == 'tag'
    needs: portable
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
