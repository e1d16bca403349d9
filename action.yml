name: swiftmark
description: Compares a pull request's Swift code with its base, and fails on a regression.

inputs:
  benchmarks:
    description: Files or folders, with spaces between. By default, what swiftmark.toml names, or the package.
    default: ""
  options:
    description: More options for `swiftmark compare`, such as --toolchain 6.2 --metric size,retains.
    default: ""
  base:
    description: The commit to compare with.
    default: ${{ github.event.pull_request.base.sha }}

runs:
  using: composite
  steps:
    - uses: actions/cache@v5
      with:
        key: swiftmark-maven-${{ github.action_ref }}
        path: ~/.m2/repository
    - shell: bash
      env:
        BASE: ${{ inputs.base }}
        WORDS: ${{ inputs.benchmarks }} ${{ inputs.options }}
      run: |
        # Hosted runners have JDK 17, which the rest of the job need not be switched to.
        export JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME_17_arm64:-$JAVA_HOME}}
        git cat-file -e "${BASE:?Outside a pull request, set the input base.}^{commit}" || git fetch --depth=1 origin "$BASE"
        echo "$WORDS" | xargs "$GITHUB_ACTION_PATH/scripts/swiftmark" compare "git=$BASE" git=. --explain --format markdown |
          tee -a "$GITHUB_STEP_SUMMARY"
