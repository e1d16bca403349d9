name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  # An archive of classes fits only the system that made it, so each system builds its own.
  build:
    needs: check
    strategy:
      matrix:
        include:
          - { platform: linux-x86_64, os: ubuntu-24.04, plain: true }
          - { platform: linux-aarch64, os: ubuntu-24.04-arm }
          - { platform: macos-x86_64, os: macos-15-intel }
          - { platform: macos-aarch64, os: macos-15 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # This Java is the one that ships. Temurin needs only glibc, where a distribution's needs its libraries too.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          check-latest: true
      # The copy fails for a tag that is not the project's version.
      - run: |
          mvn --batch-mode --no-transfer-progress -DskipTests package
          mkdir release
          cp "distribution/target/swiftmark-${GITHUB_REF_NAME#v}-$PLATFORM.tar.gz" release
      - if: matrix.plain
        run: cp "distribution/target/swiftmark-${GITHUB_REF_NAME#v}.tar.gz" release
      - name: Try the archive
        run: |
          name=swiftmark-${GITHUB_REF_NAME#v}-$PLATFORM
          test "$(wc -c <"release/$name.tar.gz")" -le 80000000
          tar -xzf "release/$name.tar.gz" -C "$RUNNER_TEMP"
          JAVA_HOME=/absent _JAVA_OPTIONS=-XX:AOTMode=on "$RUNNER_TEMP/$name/bin/swiftmark" list
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.platform }}
          path: release
          overwrite: true

  # A job of its own, so that no Maven plugin runs with the right to write.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=${GITHUB_REF_NAME#v}
          awk -v version="$version" '/^## / { ours = $2 == version; next } ours' CHANGELOG.md >notes.md
          test -s notes.md
          distribution/release/complete release "$version" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "swiftmark $version" --notes-file notes.md release/*
      - name: Put the formula into the Homebrew tap
        if: vars.HOMEBREW_TAP
        env:
          GH_TOKEN: ${{ secrets.HOMEBREW_TAP_TOKEN }}
          FORMULA: repos/${{ vars.HOMEBREW_TAP }}/contents/Formula/swiftmark.rb
        run: |
          replacing=()
          if blob=$(gh api "$FORMULA" --jq .sha); then replacing=(-f "sha=$blob"); fi
          gh api --method PUT "$FORMULA" --silent "${replacing[@]}" \
            -f "message=swiftmark ${GITHUB_REF_NAME#v}" -f "content=$(base64 -w 0 release/swiftmark.rb)"
