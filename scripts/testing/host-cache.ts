// For a nested run with another HOME, which has to be told where the hosts are.
export { cacheDir } from '../../src/hosts/program.ts'
