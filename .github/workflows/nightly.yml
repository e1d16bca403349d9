name: Nightly

on:
  workflow_dispatch:
  schedule:
    - cron: "23 2 * * *"

permissions: {}

concurrency: nightly

env:
  SWIFTMARK_ACCEPT_NDK_LICENSE: "yes"

jobs:
  measure:
    strategy:
      fail-fast: false
      matrix:
        lane: [linux-x86_64, linux-arm64, macos, android]
        shard: [1, 2]
        include:
          - { lane: linux-x86_64, os: ubuntu-24.04, targets: "linux-dynamic,linux-static,linux-musl,wasm,wasm-embedded,embedded-cortex-m4" }
          - { lane: linux-arm64, os: ubuntu-24.04-arm, targets: "linux-dynamic,linux-static,linux-musl" }
          - { lane: macos, os: macos-26, targets: macos }
          - { lane: android, os: ubuntu-24.04, targets: android }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 150
    permissions:
      contents: read
    env:
      MEASURE: >-
        scripts/nightly --toolchain latest,main-snapshot --reference 6.3.3 --target ${{ matrix.targets }}
        --machine ${{ matrix.lane }} --shard ${{ matrix.shard }}/2 --results shards
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # An earlier night's commit is built again where a timing is in doubt.
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # Toolchains are not cached: GitHub keeps 10 GB for a repository, and the lanes would evict each other.
      # A runner is promised 14 GB, which three toolchains and their SDKs would fill.
      - if: runner.os == 'Linux'
        run: sudo rm -rf /usr/share/dotnet /usr/share/swift /usr/local/.ghcup "$RUNNER_TOOL_CACHE/CodeQL"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq -y g++ libcurl4-openssl-dev libedit-dev libncurses-dev libxml2-dev libz3-dev qemu-system-arm
      - if: matrix.lane != 'android'
        run: $MEASURE
      - if: matrix.lane == 'android'
        run: sudo chmod a+rw /dev/kvm
      - if: matrix.lane == 'android'
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          # The runner's own NDK can be older than the SDK needs.
          script: ANDROID_NDK_HOME= ANDROID_NDK_ROOT= ${{ env.MEASURE }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.lane }}-${{ matrix.shard }}
          path: shards

  store:
    needs: measure
    # Whichever shards failed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    outputs:
      status: ${{ steps.night.outputs.status }}
      site: site-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - id: night
        run: |
          status=0
          scripts/nightly --join "$RUNNER_TEMP/shards" --lane linux-x86_64,linux-arm64,macos,android >>"$GITHUB_STEP_SUMMARY" || status=$?
          echo "status=$status" >>"$GITHUB_OUTPUT"
      - name: Commit the runs
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add results
          git diff --cached --quiet || git commit --message "Store the runs of $(date +%F)"
          for attempt in 1 2 3 4 5; do
            git pull --rebase && git push && exit
            sleep "$attempt"
          done
          exit 1
      - uses: actions/upload-pages-artifact@v5
        with:
          # An earlier attempt's artifact stays, and Pages refuses two of one name.
          name: site-${{ github.run_attempt }}
          path: site

  publish:
    needs: store
    if: ${{ !cancelled() && needs.store.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ needs.store.outputs.site }}

  gate:
    needs: store
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - env:
          STATUS: ${{ needs.store.outputs.status }}
        run: test "$STATUS" = 0
