version: 1
steps:
  - text: hello
