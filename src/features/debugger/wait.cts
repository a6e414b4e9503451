// Node runs this before the code of an agent that TROUPE_INSPECT names, and it returns when a debugger has attached.
// With `--inspect-wait`, every fork of the agent would wait for a debugger too.
const position: number = process.execArgv.indexOf(`--require=${__filename}`)
if (position !== -1) process.execArgv.splice(position, 1)

if (require('node:worker_threads').isMainThread) {
  const inspector: typeof import('node:inspector') = require('node:inspector')
  inspector.open(0, '127.0.0.1', true)
  // Node would wait at its exit until the debugger has gone.
  process.on('exit', () => inspector.close())
}
