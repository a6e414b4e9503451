import { readdirSync } from 'node:fs'
import { pack } from 'agent-troupe/packaging'
import { expect, test } from 'agent-troupe/vitest'
import { pnpmCommand } from '../../test/support/consumer.ts'
import { copyIntercom } from './intercom.ts'

test("a prepack script that calls pnpm installs nothing into the author's folder", async ({ troupe }) => {
  const scripts = { prepack: `${pnpmCommand()} run build`, build: 'node build.cjs' }
  const folder = copyIntercom(troupe, {
    // pnpm finds this dependency missing, and would link it from a store that goes with the scratch home.
    manifest: (json) => Object.assign(json, { scripts, devDependencies: { helper: 'file:skills' } }),
    files: { 'build.cjs': () => "require('node:fs').writeFileSync('lib/built.js', '')" },
  })
  const before = readdirSync(folder)

  expect((await pack(troupe, folder)).files).toContain('lib/built.js')

  expect(readdirSync(folder)).toEqual(before)
})
