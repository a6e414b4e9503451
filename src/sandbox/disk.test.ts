import { existsSync, statfsSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { failureOf, host, toy } from '../../test/support/toy/toy.ts'
import { createTroupe } from '../features/open-troupe.ts'

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal()
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) }
})

test.runIf(existsSync('/dev/full'))('a write that finds the disk full names the folder', async () => {
  await using troupe = await createTroupe()
  symlinkSync('/dev/full', join(troupe.home, 'notes'))

  const { message } = await failureOf(troupe.spawn({ a: { host, cwd: '.', files: { notes: 'text' } } }))

  expect(message).toMatch(new RegExp(`^ENOSPC.*\nThe scratch home is in ${dirname(troupe.home)}\\. .*TMPDIR`))
})

test.for([
  [{ bavail: 2 }, 'Only 8 KB are free in'],
  [{ ffree: 0 }, 'No more files can be created in'],
  [{ files: 0, ffree: 0 }, undefined],
])('a host that dies on a disk with %o', async ([state, note]) => {
  await using troupe = await createTroupe()
  const dying = toy({ launch: ({ spawn }) => spawn(process.execPath, ['-v']).then(() => new Promise(() => {})) })
  vi.mocked(statfsSync).mockReturnValue({ bsize: 4096, blocks: 1e6, bavail: 1e5, files: 1e6, ffree: 1e5, ...state })

  const { message } = await failureOf(troupe.spawn({ a: { host: dying } }))

  if (note) expect(message).toContain(`${note} ${dirname(troupe.home)},`)
  else expect(message).not.toContain('Disk:')
})
