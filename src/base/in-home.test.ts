import { expect, test } from 'vitest'
import { inHome, placeInHome } from './in-home.ts'

test('a path is placed wherever it stands, and the home stays text', () => {
  const url = new URL('file:///plugin.js')
  const options = { env: { DIR: inHome('a/b') }, args: [`--log=${inHome()}`, url], files: { [inHome('f')]: '' }, n: 1 }

  expect(placeInHome(options, '/$&')).toEqual({
    env: { DIR: '/$&/a/b' },
    args: ['--log=/$&', url],
    files: { '/$&/f': '' },
    n: 1,
  })
})

test('a value without one is not copied, even if it holds itself', () => {
  const value = { list: [Number.NaN, null] }
  value.self = value

  expect(placeInHome(value, '/home')).toBe(value)
})

test.for(['/etc', '../x', 'a/../..', 3])('%s is refused', (path) => {
  expect(() => inHome(path)).toThrow('a relative path that stays in the scratch home')
})
