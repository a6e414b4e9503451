version: 1
placeholders:
  job: { from: toolResult, tool: start, regex: 'started job (\w+)' }
  count: { from: userMessage, regex: 'count to (\d+)', nth: 1, number: true }
steps:
  - toolCall: start
  - reply:
      - reasoning: The job is running.
      - text: Saving {{job}}
      - toolCall: save
        args: { id: '{{job}}', upTo: '{{count}}' }
  - httpError: 429
    message: Slow down
    code: rate_limit
    retryAfter: 1
  - disconnect: true
    afterChunks: 2
  - stall: true
  - repeat: { text: again }
    times: 2
  - fault: contextOverflow
  - fault: malformedJson
  - fault: empty
  - { fault: refused, ms: 10 }
  - { fault: unterminated, step: { text: cut } }
  - { fault: length, step: { text: long } }
  - { fault: contentType, type: text/html, step: { text: page } }
  - { fault: slow, firstTokenMs: 5, tokensPerSecond: 100, step: { text: slow } }
  - { fault: mix, seed: 7, choices: [{ weight: 3, step: { text: fine } }, { weight: 1, step: { httpError: 500 } }] }
  - when: { regex: ^thanks, flags: i }
    steps:
      - repeat: { text: You are welcome }
        optional: true
  - when: { side: title, model: { regex: mini } }
    steps:
      - text: A title
