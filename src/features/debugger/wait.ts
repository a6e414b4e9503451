// Node runs this before the code of an agent that TROUPE_INSPECT names, and it returns when a debugger has attached.
// With `--inspect-wait`, every fork of the agent would wait for a debugger too.
import inspector from 'node:inspector'
import { isMainThread } from 'node:worker_threads'
import { hidePreloadArg } from '../../base/preload-arg.ts'

hidePreloadArg(import.meta.filename)

if (isMainThread) {
  inspector.open(0, '127.0.0.1', true)
  // Node would wait at its exit until the debugger has gone.
  process.on('exit', () => inspector.close())
}
