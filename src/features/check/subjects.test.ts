import { expect, test } from 'vitest'
import { putFiles } from '../../../test/support/put-files.ts'
import { scratchDir } from '../../../test/support/scratch.ts'
import { findSubjects, readSubject, slowerMode } from './subjects.ts'

test.for([
  ['BeforeAgent', undefined],
  ['BeforeTool', { mode: 'print', args: ['--yolo'] }],
])('an extension with a %s hook needs the options %j', ([event, options]) => {
  const dir = putFiles(scratchDir(), {
    'gemini-extension.json': { name: 'pack' },
    'hooks/hooks.json': { hooks: { [event as string]: [{ hooks: [{ type: 'command', command: 'true' }] }] } },
  })
  const [subject] = findSubjects(dir).subjects

  expect(slowerMode(subject.host, readSubject(subject, dir).parts)).toEqual(options)
})
