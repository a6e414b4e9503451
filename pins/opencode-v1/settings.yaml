# Each build is a whole executable, and one for each platform is enough.
ignoredOptionalDependencies:
  - 'opencode-*-baseline'
  - 'opencode-*-musl'
