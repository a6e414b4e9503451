// Node runs this before the host's code, and again in each worker thread. It removes our flags and variables, which
// threads, forks and child processes would otherwise inherit.
import { hidePreloadArg } from '../../../base/preload-arg.ts'

hidePreloadArg(import.meta.filename)

// Node has read the variable by now. One that the test set to another folder stays.
if (process.env.NODE_COMPILE_CACHE === process.env.TROUPE_COMPILE_CACHE) delete process.env.NODE_COMPILE_CACHE
delete process.env.TROUPE_COMPILE_CACHE

// node-snapshot.ts has put the class aside.
console.Console ??= Reflect.get(console, 'keptConsole')
Reflect.deleteProperty(console, 'keptConsole')
