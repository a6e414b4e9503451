import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../support/scratch.ts'
import { findNarrowedTypes } from './types.ts'

test('no released type has narrowed', () => {
  const [released, current] = ['surface/types.d.ts', 'current.d.ts'].map((file) => join(import.meta.dirname, file))

  expect(findNarrowedTypes(released, current)).toEqual([])
})

const fn = (signature) => `function f${signature}`
const EVENTS = "{ type: 'a'; text: string } | { type: 'b' }"
const NARROWED = {
  goneExport: [fn('(): void'), 'function g(): void'],
  goneOption: [fn('(options?: { a?: 1; b?: 1 }): void'), fn('(options?: { a?: 1 }): void')],
  requiredOption: [fn('(options: { a?: 1 }): void'), fn('(options: { a?: 1; b: 1 }): void')],
  requiredParameter: [fn('(a: 1): void'), fn('(a: 1, b: 1): void')],
  methodAcceptsLess: [fn('(): { m(a: string | URL): void }'), fn('(): { m(a: string): void }')],
  wantsMutableArray: [fn('(a: readonly string[]): void'), fn('(a: string[]): void')],
  callbackGetsLess: [fn('(c: (e: { a: 1; b: 1 }) => void): void'), fn('(c: (e: { a: 1 }) => void): void')],
  fieldMayBeAbsent: [fn('(): Promise<{ a: 1 }>'), fn('(): Promise<{ a?: 1 }>')],
  goneEvent: [fn(`(): ${EVENTS}`), fn("(): { type: 'b' }")],
  goneEventField: [fn(`(): ${EVENTS}`), fn("(): { type: 'a' } | { type: 'b' }")],
  anyToUnknown: [fn('(): any'), fn('(): unknown')],
  mappedInput: [
    fn('<T>(a: { [K in keyof T]: { a?: 1; b?: 1 } }): void'),
    fn('<T>(a: { [K in keyof T]: { a?: 1 } }): void'),
  ],
}
const WIDENED = {
  newOption: [fn('(options: { a?: 1 }): void'), fn('(options?: { a?: 1 | 2; b?: 1 }, more?: 1): void')],
  newEvent: [fn(`(): ${EVENTS}`), fn("(): { type: 'a'; text: string; more: 1 } | { type: 'b' } | { type: 'c' }")],
  newMethod: ['a(): void', 'a(): void; b(): void'].map(
    (body) => `interface Agent { ${body} }\n${fn('(agent: Agent): Agent')}`,
  ),
  privateField: ['', '#private;'].map((field) => `class C { ${field} a: 1 }\n${fn('(): C')}`),
}

test('the comparison finds each kind of narrowing, and lets additions through', () => {
  const dir = scratchDir()
  const files = [0, 1].map((side) => {
    const cases = Object.entries({ ...NARROWED, ...WIDENED })
    const file = join(dir, `${side}.d.ts`)
    writeFileSync(file, cases.map(([name, sides]) => `export namespace ${name} {\n${sides[side]}\n}\n`).join(''))
    return file
  })

  const names = findNarrowedTypes(...files).map((problem) => problem.split('.')[0])
  expect([...new Set(names)].sort()).toEqual(Object.keys(NARROWED).sort())
})
