import { ChildProcess } from 'node:child_process'
import { isMainThread } from 'node:worker_threads'
import { FAILED_START } from '../../../process/ended-by-test.ts'
import { helperOf } from './protocol.ts'
import { realFs, type Self } from './self.ts'
import { beforeCall, type Loose, wrap } from './wrap.ts'

const ENDING_SIGNALS: unknown[] = ['SIGHUP', 1, 'SIGINT', 2, 'SIGKILL', 9, 'SIGTERM', 15]
const OUTPUT_LIMIT = 16 * 1024

/** Reports the starts, exits and output of helpers, and makes a start fail. */
export function interceptProcesses(self: Self, flag: string): void {
  if (isMainThread && !self.relayFor) interceptOwnLife(self)
  wrap(ChildProcess.prototype, 'spawn', (spawn, [options], child: ChildProcess) => {
    const identity = { command: (options.args ?? [options.file]).join(' '), mcpServer: self.relayFor }
    const helper = helperOf(self.instructions, identity)
    const failure = claimFailedStart(self, helper)
    const result = spawn([{ ...options, ...(helper && withFlag(options, flag)), ...(failure && failingProgram()) }])
    const { pid } = child
    if (pid === undefined) return result
    self.report({ type: 'start', pid, agent: self.agent, ...identity, parent: process.pid })
    if (failure) self.report({ type: 'struck', id: failure, pid })
    child.once('exit', (code, signal) => self.report({ type: 'exit', pid, code, signal }))
    return result
  })
  // A plugin may end its own helper, which is no crash.
  const reportSignal = (pid: number, signal: unknown = 'SIGTERM'): void => {
    if (pid !== process.pid && ENDING_SIGNALS.includes(signal)) self.report({ type: 'signalled', pid })
  }
  beforeCall(process, 'kill', ([pid, signal]) => reportSignal(Math.abs(pid), signal))
  beforeCall(ChildProcess.prototype, 'kill', ([signal], child) => reportSignal(child.pid, signal))
}

function interceptOwnLife(self: Self): void {
  const { pid } = process
  const output = (stream: 'stdout' | 'stderr', data: unknown): void => {
    if (!self.helper) return
    const text = data instanceof Uint8Array ? Buffer.from(data.subarray(0, OUTPUT_LIMIT)).toString() : String(data)
    self.report({ type: 'output', pid, stream, text: text.slice(0, OUTPUT_LIMIT) })
  }
  const { agent, identity, isAgent } = self
  self.report({ type: 'start', pid, agent, ...identity, isAgent })
  let threw = false
  process.on('exit', (code) => self.report({ type: 'exit', pid, code, signal: null, threw }))
  // Node prints an uncaught error without going through process.stderr.
  process.on('uncaughtExceptionMonitor', (error) => {
    threw = true
    output('stderr', `${error?.stack ?? error}\n`)
  })
  // With `intercept()`, the output of a helper that is named after its start is recorded too.
  if (self.helper || (!isAgent && self.instructions.intercepts.length > 0))
    for (const stream of ['stdout', 'stderr'] as const)
      beforeCall(process[stream], 'write', ([data]) => output(stream, data))

  // This catches a helper whose parent is not intercepted, such as a shell or a native host.
  const failure = !isAgent && claimFailedStart(self, helperOf(self.instructions, { command: identity.command }))
  if (!failure) return
  self.report({ type: 'struck', id: failure, pid })
  realFs.writeSync(2, `${FAILED_START}\n`)
  process.exit(1)
}

function claimFailedStart(self: Self, name: string | undefined): number | undefined {
  return self.instructions.failedStarts.find(({ id, helper }) => helper === name && self.claim(id))?.id
}

function failingProgram(): object {
  const args =
    process.platform === 'win32'
      ? ['cmd.exe', '/d', '/c', `echo ${FAILED_START} 1>&2 & exit 1`]
      : ['/bin/sh', '-c', `echo '${FAILED_START}' >&2; exit 1`]
  return { file: args[0], args }
}

/** A helper is intercepted even if the plugin gives it an environment of its own. Bun and Node keep that differently. */
function withFlag(given: Loose, flag: string): object {
  const add = (options = ''): string => (options.includes(flag) ? options : `${flag} ${options}`.trim())
  const { envPairs } = given
  const bunEnv = Object.getOwnPropertySymbols(given).find(({ description = '' }) => /env/i.test(description))
  if (bunEnv) return { [bunEnv]: { ...given[bunEnv], NODE_OPTIONS: add(given[bunEnv].NODE_OPTIONS) } }
  if (!envPairs) return {}
  const prefix = 'NODE_OPTIONS='
  const own = (envPairs as string[]).find((pair) => pair.startsWith(prefix))
  return { envPairs: [...envPairs.filter((pair: string) => pair !== own), prefix + add(own?.slice(prefix.length))] }
}
