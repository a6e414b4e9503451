version: 1
model:
  id: acme-1
placeholders:
  id:
    from: userMessage
    regex: ticket +([\w-]{5,})(?![\w-])
  cwd:
    from: cwd
steps:
  - toolCall: echo
    args:
      text: ticket {{id}} in {{cwd}}
    usage:
      input: 100
      output: 10
  - text: All done
    usage:
      input: 200
      output: 20
      cacheRead: 50
