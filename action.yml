name: Control Center review
description: A panel of AI agents reviews a pull request and posts one review. None of the pull request's code is run.
branding:
  icon: git-pull-request
  color: gray-dark

inputs:
  pull-request:
    description: The number of a pull request in this repository.
    default: ${{ github.event.pull_request.number }}
  github-token:
    description: Reads the pull request, and posts the review.
    default: ${{ github.token }}
  openai-api-key:
    description: The key of OpenAI, or of a compatible server. It wins over Anthropic's.
  openai-base-url:
    description: The address of a compatible server.
  openai-model:
    description: The model to ask there.
  anthropic-api-key:
    description: The key of Anthropic.
  anthropic-base-url:
    description: The address of a gateway to the Messages API.
  anthropic-model:
    description: The model to ask there.
  level:
    description: light, balanced or thorough. The default is the repository's level, else balanced.
  fail-on:
    description: The verdict at which the step fails, hold or block. An incomplete review always fails it.
    default: block
  gate:
    description: The axes that gate beside coverage, separated by commas, or none.
  language:
    description: The language of the findings.
  max-tokens:
    description: Stop at this many tokens.
  max-cost:
    description: Stop at this many dollars.
  publish:
    description: Whether to post the review on the pull request.
    default: "true"
  selection:
    description: The findings to post, consensus or all_open.
    default: consensus
  approve-on-ship:
    description: Whether to approve on Ship instead of commenting.
    default: "false"
  trust:
    description: The other logins that post Control Center reviews, separated by commas.

outputs:
  verdict:
    description: ship, hold or block. It is incomplete if the review did not cover everything, or did not run.
    value: ${{ steps.review.outputs.verdict }}
  findings:
    description: The number of live findings. It is empty if there is no report.
    value: ${{ steps.review.outputs.findings }}
  report:
    description: The path of the JSON report. It is empty if there is none.
    value: ${{ steps.review.outputs.report }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 26
        package-manager-cache: false

    # hashFiles sees only the workspace, and the action is not in it.
    - id: source
      name: Identify the source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        hash=$(node --eval 'import("./scripts/build-steps.mjs").then((steps) => console.log(steps.commandLineHash()))')
        {
          echo "key=control-center-$RUNNER_OS-$RUNNER_ARCH-$hash"
          echo "paths<<END"
          echo "$(pwd -P)/dist/node"
          echo "$(pwd -P)/node_modules/@ast-grep"
          echo "END"
        } >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.paths }}

    - name: Build the command line
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node bin/control-center.mjs --version

    # Saved now, since a verdict can fail the job, and a failed job saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.paths }}

    - id: review
      name: Review
      shell: bash
      working-directory: ${{ github.action_path }}
      run: exec node scripts/action.mjs
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        OPENAI_API_KEY: ${{ inputs.openai-api-key }}
        OPENAI_BASE_URL: ${{ inputs.openai-base-url }}
        OPENAI_MODEL: ${{ inputs.openai-model }}
        ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key }}
        ANTHROPIC_BASE_URL: ${{ inputs.anthropic-base-url }}
        ANTHROPIC_MODEL: ${{ inputs.anthropic-model }}
        INPUT_PULL_REQUEST: ${{ inputs.pull-request }}
        INPUT_LEVEL: ${{ inputs.level }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_GATE: ${{ inputs.gate }}
        INPUT_LANGUAGE: ${{ inputs.language }}
        INPUT_MAX_TOKENS: ${{ inputs.max-tokens }}
        INPUT_MAX_COST: ${{ inputs.max-cost }}
        INPUT_PUBLISH: ${{ inputs.publish }}
        INPUT_SELECTION: ${{ inputs.selection }}
        INPUT_APPROVE_ON_SHIP: ${{ inputs.approve-on-ship }}
        INPUT_TRUST: ${{ inputs.trust }}
