# Builds every download on its own system and self-tests it. A version tag also drafts a release.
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
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle needs the C library of the system that built it, so an older one builds it.
          - { target: linux, system: ubuntu-24.04, container: "python:3.11-bookworm" }
          - { target: windows, system: windows-2022 }
          - { target: macos, system: macos-15 }
          - { target: wheel, system: ubuntu-24.04 }
    steps:
      - uses: actions/checkout@v5
      - name: Trust the checkout, which in a container is another user's
        if: matrix.container
        run: git config --global --add safe.directory "$PWD"
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: |
            3.13
            3.11
      - uses: astral-sh/setup-uv@v7
      - name: Check that the tag names the version
        if: github.ref_type == 'tag'
        run: grep -F "__version__ = \"${GITHUB_REF_NAME#v}\"" vsvm_gui/__init__.py
      - name: Install NSIS
        if: matrix.target == 'windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - name: Build
        run: sh packaging/${{ matrix.target }}/build.sh
      - name: Self-test
        if: matrix.target != 'wheel'
        run: sh packaging/${{ matrix.target }}/check.sh
      - name: Self-test on the oldest and the newest Python
        if: matrix.target == 'wheel'
        run: |
          sh packaging/wheel/check.sh 3.11 wheel sdist git lowest
          sh packaging/wheel/check.sh 3.13 wheel sdist git
      - name: Install and self-test the .deb
        if: matrix.target == 'linux'
        run: |
          apt-get install --yes ./dist/*.deb
          xvfb-run --auto-servernum vsvm self-test
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist/vsvm*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum vsvm* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes \
            --title "VSVM Lab ${GITHUB_REF_NAME#v}" vsvm* SHA256SUMS
