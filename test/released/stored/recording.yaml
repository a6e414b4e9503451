version: 1
placeholders:
  cwd:
    from: cwd
  id:
    from: userMessage
    regex: ticket +([\w-]{5,})(?![\w-])
steps:
  - toolCall: echo
    args:
      text: thinking
  - toolCall: echo
    args:
      text: "{{cwd}}/out.txt for ticket {{id}}"
  - text: All done
