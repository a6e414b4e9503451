# Each build is a whole executable, and one for each platform is enough.
ignoredOptionalDependencies:
  - '@opencode/cli-*-baseline'
  - '@opencode/cli-*-musl'
