// Writes the milliseconds that the imports of a typical test file take.
import { writeFileSync } from 'node:fs'
import { test } from 'vitest'

const started = performance.now()
await import('agent-troupe/vitest')
await import('agent-troupe/dsh')
await import('agent-troupe/mock-llm')
const ms = performance.now() - started

test('imports', () => writeFileSync('imports.txt', String(ms)))
