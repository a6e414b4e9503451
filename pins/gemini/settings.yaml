# These two need a build script, which is never run. Without keytar, Gemini CLI also stays out of the user's keychain.
ignoredOptionalDependencies:
  - '@github/keytar'
  - 'node-pty'
