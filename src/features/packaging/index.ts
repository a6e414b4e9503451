export { readTarball, type Tarball } from '../../hosts/kit/packages/tarball.ts'
export { assertTarball } from './assert.ts'
export { gitRepository } from './git.ts'
export { pack } from './pack.ts'
