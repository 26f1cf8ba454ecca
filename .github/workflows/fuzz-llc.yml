# Fuzzes an llc that an earlier job built. docs/continuous.md shows how to call it.
name: Fuzz llc

on:
  workflow_call:
    inputs:
      lanefuzz-repository:
        description: The repository that holds lanefuzz, as owner/name
        type: string
        required: true
      lanefuzz-ref:
        description: The branch, tag or commit of lanefuzz
        type: string
        default: main
      llc-artifact:
        description: An artifact of this run that holds bin/llc, and best bin/llvm-mc too
        type: string
        required: true
      minutes:
        description: How long to fuzz
        type: number
        default: 30
      targets:
        description: CPU names, amdgpu or nvptx, with commas between
        type: string
        default: amdgpu,nvptx
      known:
        description: A folder of known faults in the calling repository, in place of lanefuzz's
        type: string
        default: ""
      campaign:
        description: A name for the campaign, if a repository runs more than one
        type: string
        default: default
      container:
        description: An image whose apt has LLVM 22, and in which the llc runs
        type: string
        default: debian:12

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: ${{ inputs.container }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install -y ca-certificates git zstd

      - uses: actions/checkout@v4
        with:
          repository: ${{ inputs.lanefuzz-repository }}
          ref: ${{ inputs.lanefuzz-ref }}
          path: lanefuzz

      - uses: actions/checkout@v4
        if: inputs.known != ''
        with:
          sparse-checkout: ${{ inputs.known }}
          path: caller

      - uses: actions/download-artifact@v4
        with:
          name: ${{ inputs.llc-artifact }}
          path: llvm

      - name: Build lanefuzz
        run: lanefuzz/scripts/run --version

      - uses: actions/cache/restore@v4
        with:
          path: campaign
          key: lanefuzz-${{ inputs.campaign }}/${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: lanefuzz-${{ inputs.campaign }}/

      - name: Fuzz
        env:
          MINUTES: ${{ inputs.minutes }}
          TARGETS: ${{ inputs.targets }}
          KNOWN: ${{ inputs.known }}
        run: |
          chmod +x llvm/bin/* # Artifacts lose their modes.
          lanefuzz/infra/ci/fuzz.sh lanefuzz/build/bin/lanefuzz campaign junit.xml \
            --llc llvm/bin/llc --time "${MINUTES}m" --target "$TARGETS" ${KNOWN:+--known "caller/$KNOWN"}

      - uses: actions/cache/save@v4
        if: always() && hashFiles('campaign/format') != ''
        with:
          path: campaign
          key: lanefuzz-${{ inputs.campaign }}/${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: lanefuzz-${{ inputs.campaign }}
          path: |
            junit.xml
            campaign/index.html
            campaign/findings
