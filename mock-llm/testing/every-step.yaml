# Every kind of step.
version: 1
steps:
  - text: Grüße 👋
  - text: |
      two
      lines
  - reply:
      - reasoning: Hmm
      - toolCall: read
        args: { path: a.txt, limit: 10 }
      - stall: true
  - text: Counted
    usage: { input: 150000, output: 10, cacheRead: 1000 }
    allowMismatch: true
  - toolCall: read
    rawArgs: '{"path": "a.t'
  - refusal: I cannot
  - reply: [{ text: Half }, { httpError: 529 }]
  - when: Review
    steps:
      - toolCall: list
        allowUnoffered: true
  - when: { regex: ^a+$, flags: i }
    steps: [&no { text: no }]
  - when: { side: title, headers: { x-team: { regex: red } } }
    steps: [*no]
  - repeat: { httpError: 429, retryAfter: 0.50, message: Slow down, code: busy }
    times: 2
    optional: true
  - disconnect: true
    afterChunks: 2
    reset: true
  - fault: contextOverflow
  - { fault: refused, ms: 5 }
  - fault: unterminated
  - fault: malformedJson
  - fault: empty
  - { fault: length, step: *no }
  - { fault: contentType, type: text/html }
  - { fault: slow, firstTokenMs: 1, tokensPerSecond: 100, step: { <<: *no } }
  - fault: mix
    seed: 7
    choices:
      - { weight: 3, step: *no }
      - { weight: 1, step: { httpError: 500 } }
