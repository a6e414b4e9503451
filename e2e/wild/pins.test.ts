import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'

const read = (path) => parse(readFileSync(new URL(path, import.meta.url), 'utf8'))
const own = read('../../package.json')

test.for(readdirSync(new URL('pins', import.meta.url)))('%s is locked, and is no dependency of ours', (pin) => {
  const { dependencies } = read(`pins/${pin}/manifest.json`)
  const lock = read(`pins/${pin}/lock.yaml`)
  for (const [name, version] of Object.entries(dependencies)) {
    expect(lock.packages).toHaveProperty([`${name}@${version}`])
    expect({ ...own.dependencies, ...own.peerDependencies }).not.toHaveProperty([name])
  }
  // An address would tie the pin to the registry that it was made with.
  expect(Object.values(lock.packages).filter(({ resolution }) => resolution.tarball)).toEqual([])
})
