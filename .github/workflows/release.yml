name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  build:
    needs: check
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      # The copy and the test both fail for a tag that is not the project's version.
      - run: |
          version=${GITHUB_REF_NAME#v}
          mvn --batch-mode --no-transfer-progress -DskipTests package
          mkdir release
          cp "distribution/target/swiftmark-$version.tar.gz" release
          awk -v version="$version" '/^## / { ours = $2 == version; next } ours' CHANGELOG.md >release/notes.md
          test -s release/notes.md
          cd release
          sha256sum "swiftmark-$version.tar.gz" >"swiftmark-$version.tar.gz.sha256"
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: release
          overwrite: true

  # A job of its own, so that no Maven plugin runs with the right to write.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --title "swiftmark ${GITHUB_REF_NAME#v}" --notes-file notes.md swiftmark-*
