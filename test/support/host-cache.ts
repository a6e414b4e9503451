// For end-to-end tests that need to know where the hosts are, such as a nested run with another HOME.
export { takeInventory, writeInventory } from '../../src/hosts/install/inventory.ts'
export { cacheDir, installDir } from '../../src/hosts/install/program.ts'
export { piProgram } from '../../src/hosts/pi/program.ts'
