import { EventEmitter } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { watchLoadedFiles } from './watch.ts'

test('where the plugin is the whole project, an edit reruns its test and the output of a run does not', async () => {
  const [root, reports] = [scratchDir(), scratchDir()]
  const watcher = Object.assign(new EventEmitter(), { add() {} })
  const onFileChange = vi.fn()
  const config = { root, coverage: { reportsDirectory: 'covered' }, outputFile: { junit: 'junit.xml' } }
  writeFileSync(join(reports, 'loaded.json'), JSON.stringify({ test: 'a.test.ts', path: root }))
  await watchLoadedFiles({ config, vite: { watcher, environments: {} }, watcher: { onFileChange } }, reports)()

  for (const file of ['covered/index.html', 'junit.xml', 'test-results/a/trace.jsonl', '.vitest/blob.json'])
    watcher.emit('add', join(root, file))
  expect(onFileChange).not.toHaveBeenCalled()

  watcher.emit('change', join(root, 'hooks/hooks.json'))
  expect(onFileChange.mock.calls).toEqual([['a.test.ts']])
})
