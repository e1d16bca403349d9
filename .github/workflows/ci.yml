name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: debian:13
      # The tests start Podman.
      options: --privileged
    timeout-minutes: 45
    steps:
      - run: apt-get update -qq && apt-get install -qq -y ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      # A release has the slow tests too.
      - run: git config --global --add safe.directory "$PWD" && .ci/run -Dswiftmark.slowTests=${{ github.ref_type == 'tag' }}
