import { expect, test } from 'vitest'
import { readFlags } from './flags.mjs'

const plugins = { a: { bugs: ['one', 'two'] }, b: { bugs: ['three'] } }
const sizes = (...argv) => {
  const { hunts, soundRuns } = readFlags(plugins, argv)
  return [hunts.length, soundRuns.length]
}

test('the flags choose bugs, seeds and sound runs', () => {
  expect(sizes()).toEqual([15, 200])
  expect(sizes('--quick')).toEqual([3, 6])
  expect(sizes('--plugin', 'b', '--bug', 'none', '--sound', '4')).toEqual([0, 4])
  expect(readFlags(plugins, ['--bug', 'three', '--seed', '7', '9'])).toMatchObject({
    hunts: [7, 9].map((seed) => ({ plugin: 'b', bug: 'three', seed })),
    soundRuns: [],
  })
  expect(() => sizes('--plugin', 'a', '--bug', 'three')).toThrow("'three' is in none of these plugins: a")
  expect([[], ['--jobs', '3']].map((argv) => readFlags(plugins, argv).jobs)).toEqual([1, 3])
  expect(() => sizes('--jobs', '0')).toThrow('from 1 up')
  expect(() => sizes('--bug', 'none', '--sound', '0')).toThrow('nothing to run')
})
