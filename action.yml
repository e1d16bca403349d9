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
    description: The commit, branch or tag to compare with. By default, the pull request's base.
    default: ""
  comment:
    description: Whether to keep the result in one comment on the pull request, where the job has `pull-requests` write permission.
    default: "true"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}
  version:
    description: The release to install, or `source` to build the action's own commit. By default, the release whose tag follows the @, or else `source`.
    default: ""

runs:
  using: composite
  steps:
    - id: install
      shell: bash
      env:
        VERSION: ${{ inputs.version }}
      run: '"$GITHUB_ACTION_PATH/distribution/release/for-action" >>"$GITHUB_OUTPUT"'
    - if: steps.install.outputs.poms
      uses: actions/cache@v5
      with:
        key: swiftmark-maven-${{ steps.install.outputs.poms }}
        path: ~/.m2/repository
    - id: compare
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha }}
        SWIFTMARK: ${{ steps.install.outputs.command }}
        WORDS: ${{ inputs.benchmarks }} ${{ inputs.options }}
      run: |
        report=$(mktemp "$RUNNER_TEMP/swiftmark.XXXXXX")
        echo "report=$report" >>"$GITHUB_OUTPUT"
        # A build from source takes the hosted runners' JDK 17, which the rest of the job need not be switched to.
        export JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME_17_arm64:-$JAVA_HOME}}
        # The usual checkout is a merge into the base branch, which can have moved on from the event's base.
        if [[ -z $BASE && $GITHUB_REF == refs/pull/*/merge && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
          BASE=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
        fi
        : "${BASE:=${EVENT_BASE:?Outside a pull request, set the input base.}}"
        if ! commit=$(git rev-parse --verify --quiet "$BASE^{commit}"); then
          git fetch --depth=1 origin "$BASE"
          commit=$(git rev-parse "FETCH_HEAD^{commit}")
        fi
        # All through the pipe, since macOS's xargs runs nothing for an empty input.
        echo "compare git=$commit git=. --explain --format markdown $WORDS" |
          xargs "$SWIFTMARK" | tee -a "$GITHUB_STEP_SUMMARY" "$report"
    # It is a step of its own, so that the token is in the environment of no code that is measured.
    - if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number && steps.compare.outputs.report }}
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        KEY: ${{ github.workflow }} ${{ github.job }} ${{ toJSON(matrix) }} ${{ inputs.benchmarks }}
        NUMBER: ${{ github.event.pull_request.number }}
        REPORT: ${{ steps.compare.outputs.report }}
        SWIFTMARK: ${{ steps.install.outputs.command }}
      run: |
        export JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME_17_arm64:-$JAVA_HOME}}
        "$SWIFTMARK" comment "$NUMBER" "$REPORT" --key="$KEY" || echo "No comment was written."
