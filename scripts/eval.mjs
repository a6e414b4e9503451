// `troupe eval` on the evals in fixtures/evals/, after a build.
import { fileURLToPath } from 'node:url'

await import('./build.mjs')
// pnpm hands on the `--` that npm's users type.
process.argv = process.argv.filter((argument) => argument !== '--')
process.argv.splice(2, 0, 'eval', fileURLToPath(new URL('../fixtures/evals', import.meta.url)))
// In this process, so that the picker has the terminal and a signal reaches the run.
await import('../dist/src/cli/main.js')
