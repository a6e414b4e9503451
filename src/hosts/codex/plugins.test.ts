import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { installPlugins } from './plugins.ts'

test('a launch that has ended writes no marketplace', async () => {
  const context = { dir: scratchDir(), signal: AbortSignal.abort(new Error('It has ended.')) }
  const server = { call: async () => {} }

  await expect(installPlugins(server, context, [{ name: 'one', path: scratchDir() }])).rejects.toThrow('It has ended.')
  expect(readdirSync(context.dir)).toEqual([])
})
