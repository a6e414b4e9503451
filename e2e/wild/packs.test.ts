// `troupe check` raises no false alarm on packs that others wrote.
import { expect, test } from 'vitest'
import { checkReport } from '../../test/support/check.ts'
import { wildPackage } from '../../test/support/wild.ts'
import { isSelected } from '../hosts/selection.ts'

const OFFLINE = ['--env', `NODE_OPTIONS=--import=${new URL('stay-local.mjs', import.meta.url)}`]

/** Each pack, a host that it is for, and how many of its parts have to be ok there. */
const CASES = [
  ['cc-safety-net', 'pi', 1],
  ['cc-safety-net', 'opencode-v1', 1],
  ['context-mode', 'claude-code', 16],
  ['pi-subagents', 'pi', 9],
  ['server-everything', 'pi', 1],
]

const folders = {}
for (const [pack, host] of CASES) if (isSelected(host)) folders[pack] ??= await wildPackage(pack)

test.for(CASES)('%s has no fault on %s', { timeout: 240_000 }, async ([pack, host, leastOk], { skip }) => {
  if (!isSelected(host)) skip()
  const { faults, parts, exitCode } = await checkReport(folders[pack], '--host', host, ...OFFLINE)

  expect({ faults, exitCode }).toEqual({ faults: [], exitCode: 0 })
  expect(parts.filter(({ status }) => status === 'ok').length).toBeGreaterThanOrEqual(leastOk)
})
