# Runs for real what the tests can only try against stand-ins.
name: Smoke

on:
  workflow_dispatch:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

env:
  SWIFTMARK_ACCEPT_NDK_LICENSE: "yes"

jobs:
  smoke:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, options: "--toolchain latest --target linux-dynamic,linux-static,linux-musl,wasm,wasm-embedded,embedded-cortex-m4", apt: qemu-system-arm }
          - { os: ubuntu-24.04, options: "--toolchain latest --target wasm,wasm-embedded --runner wasmtime,node" }
          - { os: ubuntu-24.04, options: --toolchain 6.3 }
          - { os: ubuntu-24.04, options: "--toolchain 6.0 --target linux-static" }
          - { os: ubuntu-24.04, options: "--toolchain main-snapshot --target linux-dynamic,linux-musl,wasm", package: true }
          - { os: ubuntu-24.04-arm, options: "--toolchain latest,6.3 --target linux-dynamic,linux-static,linux-musl" }
          - { os: ubuntu-24.04, options: "--toolchain image:swift:6.2" }
          - { os: ubuntu-24.04, options: "--toolchain latest --target linux-musl --runner container:alpine" }
          - { os: macos-15, options: "--toolchain xcode,latest" }
          - { os: macos-26, options: "--toolchain xcode,latest", package: true }
          - { os: macos-26, options: "--toolchain latest --target wasm", package: true }
          - { os: macos-15, options: "--toolchain latest --target wasm,wasm-embedded" }
          - { os: macos-15-intel, options: --toolchain xcode }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - if: runner.os == 'Linux'
        env:
          PACKAGES: ${{ matrix.apt }}
        run: |
          sudo apt-get update -qq
          echo g++ libcurl4-openssl-dev libedit-dev libncurses-dev libxml2-dev libz3-dev "$PACKAGES" | xargs sudo apt-get install -qq -y
      - if: contains(matrix.options, 'wasmtime')
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP"
          gh release download --repo bytecodealliance/wasmtime --pattern 'wasmtime-*-x86_64-linux.tar.xz'
          tar -xf wasmtime-*.tar.xz
          echo "$PWD"/wasmtime-*-linux >>"$GITHUB_PATH"
      - env:
          OPTIONS: ${{ matrix.options }}
        run: echo "$OPTIONS" | xargs scripts/smoke
      - if: matrix.package
        env:
          OPTIONS: ${{ matrix.options }}
        run: echo "$OPTIONS" | xargs scripts/smoke-package

  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          # The runner's own NDK can be older than the SDK needs.
          script: ANDROID_NDK_HOME= ANDROID_NDK_ROOT= scripts/smoke --toolchain latest --target android
