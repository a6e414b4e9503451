import { expect, test } from 'vitest'
import { createScreen } from './screen.ts'

const [BEGIN, END, CLEAR] = ['\x1b[?2026h', '\x1b[?2026l', '\x1b[2J\x1b[H']

test('a frame that is half drawn never shows, even if every chunk ends inside one', async () => {
  const screen = await createScreen({ cols: 20, rows: 4 })

  await screen.write(`${BEGIN}one${END}${BEGIN}${CLEAR}`)
  expect(screen.text).toBe('one')
  await screen.write(`two${END}${BEGIN}${CLEAR}`)
  expect(screen.text).toBe('two')
})

test('text is found across the right edge, and not once it has scrolled off', async () => {
  const screen = await createScreen({ cols: 6, rows: 3 })

  await screen.write('gone\r\n\x1b[31mhello world\x1b[0m\r\n日本')

  expect(screen.text).toBe('hello\nworld\n日本')
  const global = /^world$/gm
  expect(['hello world', global, global, 'gone'].map((text) => screen.shows(text))).toEqual([true, true, true, false])
})
