import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { ownFile } from '../../base/own-file.ts'
import { preloadArg } from '../../base/preload-arg.ts'

async function run(files) {
  const cwd = scratchDir()
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text)
  const args = [preloadArg(ownFile('typescript', import.meta.url)), '--input-type=module', '-e', "import './main.ts'"]
  return (await execa(process.execPath, args, { cwd })).stdout
}

test('a namespace keeps its values, beside an import of a type', async () => {
  const main = `import { Limit } from './types.js'
export class Plugin {}
export namespace Plugin {
  export interface Config {
    limit: Limit
  }
  export const Config: Config = { limit: 3 }
}
console.log('limit ' + Plugin.Config?.limit)`

  expect(await run({ 'main.ts': main, 'types.ts': 'export type Limit = number' })).toBe('limit 3')
})

test("a file with no import or export has its package's type", async () => {
  const files = { 'package.json': '{ "type": "module" }', 'main.ts': 'console.log(typeof (await import.meta.url))' }

  expect(await run(files)).toBe('string')
})
