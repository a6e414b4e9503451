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
