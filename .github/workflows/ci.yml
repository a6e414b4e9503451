name: CI

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  # The check to require in the branch's protection rule.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          # Its cache would call pnpm, which only corepack provides here.
          package-manager-cache: false
      - uses: actions/cache@v5
        with:
          path: ~/.cache/agent-troupe
          key: hosts-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('pins/**', 'e2e/wild/pins/**') }}
      # Codex's own sandbox and the tests of containers need user namespaces.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        if: ${{ failure() }}
        with:
          name: check-traces
          path: test-results
          if-no-files-found: ignore
          overwrite: true

  # The end-to-end tests again, split over two machines. docs/ci.md describes it.
  e2e:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      COREPACK_ENABLE_DOWNLOAD_PROMPT: "0"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/cache@v5
        with:
          path: ~/.cache/agent-troupe
          key: hosts-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('pins/**') }}
      - run: corepack pnpm install --frozen-lockfile
      - run: corepack pnpm test:e2e --shard=${{ matrix.shard }}/${{ strategy.job-total }} --reporter=default --reporter=blob
      - uses: actions/upload-artifact@v7
        if: ${{ always() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            .vitest
            test-results
          include-hidden-files: true
          overwrite: true
          retention-days: 7

  e2e-report:
    needs: e2e
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    env:
      COREPACK_ENABLE_DOWNLOAD_PROMPT: "0"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: corepack pnpm install --frozen-lockfile
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
      - run: corepack pnpm test:e2e --merge-reports
      # A shard that died left no blob, and the others alone may merge into a pass.
      - if: ${{ needs.e2e.result != 'success' }}
        run: exit 1
      - uses: actions/upload-artifact@v7
        if: ${{ failure() }}
        with:
          name: e2e-traces
          path: test-results
          if-no-files-found: ignore
          overwrite: true

  # These have never been run, so they do not gate a merge. Remove continue-on-error once they pass.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    continue-on-error: true
    timeout-minutes: 30
    env:
      COREPACK_ENABLE_DOWNLOAD_PROMPT: "0"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: corepack pnpm install --frozen-lockfile
      - run: corepack pnpm test
      - run: corepack pnpm test:integration
        if: ${{ !cancelled() }}
      - run: corepack pnpm test:e2e
        if: ${{ !cancelled() }}
