import { aString } from '../base/options.ts'
import type { Extension } from '../core/extension.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { createHelper } from './helpers/helper.ts'
import { HelperWatcher } from './helpers/watcher.ts'
import { crashOnNextWrite } from './intercept/armed.ts'
import { jumpClock } from './intercept/clock.ts'
import { interceptionOf } from './intercept/interception.ts'

/** Helpers, and the faults that need our code inside a process. It does nothing until the test asks for one. */
export function faults(troupe: TroupeInternals): Extension {
  const interception = interceptionOf(troupe)
  const watcher = new HelperWatcher(troupe)
  let hasSpawned = false
  return {
    methods: {
      helper(name, command = name) {
        checkHelper(troupe, name, command)
        interception.nameHelper(name, command)
        watcher.start()
        return createHelper(troupe, watcher, name, command)
      },
      intercept: (...what) => interception.enable(what, hasSpawned),
      jumpClock: (ms, options) => jumpClock(troupe, ms, options),
      crashOnNextWrite: (agent, file, options) => crashOnNextWrite(troupe, agent, file, options),
    },
    admit() {
      hasSpawned = true
    },
    // A worker inherits the preload of its parent.
    preloads: ({ agent, role }) =>
      role === 'host' && !troupe.agents.get(agent)?.options.spawnedBy ? interception.preloadsFor(agent) : [],
    lastCheck: () => watcher.finishLastInput().then(() => []),
    afterVerdict: () => watcher.scan(),
    close: () => watcher.close(),
  }
}

function checkHelper({ agents }: TroupeInternals, name: string, command: unknown): void {
  const [, isText] = aString
  if (!isText(name) || !(isText(command) || command instanceof RegExp))
    throw new TypeError("helper() takes a name and a part of the command line, as in helper('broker', /broker\\.js/).")
  if (agents.has(name)) throw new TypeError(`'${name}' is an agent. Give the helper another name.`)
}
