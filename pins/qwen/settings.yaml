# Only the terminal UI uses the microphone and the clipboard.
ignoredOptionalDependencies:
  - '@qwen-code/audio-capture'
  - '@teddyzhu/clipboard*'
