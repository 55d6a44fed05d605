# Builds every package. For a tag such as v0.2.0, it also drafts a release with them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The kernels for the graphics card are the same on every system, so nvcc runs only here.
  # Its version is that of scripts/common.sh, which Debian 13's driver knows.
  kernels:
    runs-on: ubuntu-24.04
    container: nvidia/cuda:12.4.1-devel-ubuntu22.04
    steps:
      - uses: actions/checkout@v5
      - run: |
          apt-get update
          apt-get install --yes autoconf automake make pkg-config
          autoreconf -fi
          ./configure --without-gimp --with-cuda
          make -j"$(nproc)" fatbins
          cp /usr/local/cuda/include/cuda.h .
      - uses: actions/upload-artifact@v4
        with:
          name: kernels
          path: |
            cuda.h
            kernels/**/*.fatbin
          retention-days: 1

  # The checks make roots of their own, which takes a privileged container.
  archive:
    needs: kernels
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container:
      image: debian:trixie
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: kernels
          path: build/ready
      - run: scripts/make-archive --with-fatbins="$PWD/build/ready" CUDA_CFLAGS="-isystem $PWD/build/ready"
      - run: scripts/check-archive trixie
      - uses: actions/upload-artifact@v4
        with:
          name: package-archive-${{ matrix.runner }}
          path: build/packages/*

  source-and-debian:
    needs: kernels
    runs-on: ubuntu-24.04
    container:
      image: debian:trixie
      options: --privileged
    steps:
      - run: |
          apt-get update
          apt-get install --yes git
          git config --global safe.directory '*'
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: kernels
          path: build/ready
      - run: SEAMFIELD_KERNELS=build/ready scripts/check-packages
      - uses: actions/upload-artifact@v4
        with:
          name: package-source-and-debian
          path: build/packages/*

  flatpak:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    env:
      ID: org.gimp.GIMP.Plugin.Seamfield
      FLATHUB_REPO: ${{ vars.FLATHUB_REPO }}
    steps:
      - uses: actions/checkout@v5
      - run: |
          sudo apt-get update
          sudo apt-get install --yes flatpak flatpak-builder
          flatpak remote-add --user flathub "${FLATHUB_REPO:?set this variable to the address of flathub.flatpakrepo}"
          flatpak-builder --user --install-deps-from=flathub --state-dir=build/state --repo=build/repo \
            build/flatpak "packaging/$ID.yml"
          flatpak build-bundle --runtime build/repo "seamfield-$(uname -m).flatpak" "$ID" 3
      - uses: actions/upload-artifact@v4
        with:
          name: package-flatpak-${{ matrix.runner }}
          path: seamfield-*.flatpak

  windows:
    needs: kernels
    runs-on: windows-2025
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: kernels
          path: build/ready
      - uses: msys2/setup-msys2@v2
        with:
          msystem: CLANG64
          update: true
      - shell: msys2 {0}
        run: packaging/msys2/make-zip --with-fatbins="$PWD/build/ready" CUDA_CFLAGS="-isystem $PWD/build/ready"
      - uses: actions/upload-artifact@v4
        with:
          name: package-windows
          path: build/seamfield-*-windows.zip

  draft:
    if: github.ref_type == 'tag'
    needs: [archive, source-and-debian, flatpak, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          merge-multiple: true
      - run: |
          sha256sum ./*seamfield* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
