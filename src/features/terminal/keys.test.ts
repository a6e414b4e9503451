import { expect, test } from 'vitest'
import { encodeKey, encodePaste } from './keys.ts'

test.for([
  ['Enter', '\r'],
  ['+', '+'],
  ['😀', '😀'],
  ['Ctrl+C', '\x03'],
  ['Ctrl+c', '\x03'],
  ['Ctrl+Space', '\0'],
  ['Alt+Enter', '\x1b\r'],
  ['Ctrl+Alt+x', '\x1b\x18'],
  ['Shift+a', 'A'],
  ['Shift+Tab', '\x1b[Z'],
  ['ArrowUp', '\x1b[A'],
  ['Ctrl+Shift+ArrowLeft', '\x1b[1;6D'],
  ['F1', '\x1bOP'],
  ['F12', '\x1b[24~'],
  ['Alt+Delete', '\x1b[3;3~'],
])('%s is sent as xterm sends it', ([key, sent]) => {
  expect(encodeKey(key, false)).toBe(sent)
})

test.for(['enter', 'hello', '', 'Ctrl+', 'Cmd+C', 'constructor', undefined])('%j is no key', (key) => {
  expect(() => encodeKey(key, false)).toThrow(/There is no key .* one of Enter, Tab/)
})

test.for(['Shift+Enter', 'Ctrl+Enter', 'Ctrl+1', 'Ctrl+Shift+P'])('%s does not pass for another key', (key) => {
  expect(() => encodeKey(key, false)).toThrow(`no code of its own for ${key}`)
})

test('pasted text cannot end its own paste', () => {
  expect(encodePaste('a\x1b[201~\nb', true)).toBe('\x1b[200~a␛[201~\rb\x1b[201~')
  expect(encodePaste('a\r\nb', false)).toBe('a\rb')
})
