// The recorder for a host that runs on Node. Node loads it before the host, and it listens to the pipes of each child
// whose input is a hook's. The hook's process is the very one that the host has asked for.
import { ChildProcess } from 'node:child_process'
import { appendFileSync, writeFileSync } from 'node:fs'
import { hidePreloadArg } from '../../../base/preload-arg.ts'
import type { HookRecord, TextName, WayIn } from './protocol.ts'

export interface TapSettings extends WayIn {
  /** A script that records the command line `<shell> -c <command>`, which it is given as arguments. */
  wrapper?: string
  /** Is among the arguments of a relay of ours. */
  relayFlag: string
}

interface Spawn {
  file: string
  /** The first is the program's own name. */
  args: string[]
}

hidePreloadArg(import.meta.filename)
const given = process.env.TROUPE_HOOK_TAP
delete process.env.TROUPE_HOOK_TAP

/** By the pid of each hook that runs, what to do when the host kills it. */
const onKill = new Map<number, () => void>()

if (given) tap(JSON.parse(given))

function tap(settings: TapSettings): void {
  // spawn(), exec(), execFile() and fork() all end here.
  const prototype = ChildProcess.prototype as ChildProcess & { spawn(options: Spawn): unknown }
  const { spawn, kill } = prototype
  prototype.spawn = function (this: ChildProcess, options) {
    const args = asServer(settings, options.args) ?? asSupervisor(settings, options.args)
    const result = spawn.call(this, args ? { ...options, file: args[0] as string, args } : options)
    awaitInput(this, (stdin) => record(settings, this, options.args.at(-1) ?? '', stdin))
    return result
  }
  prototype.kill = function (this: ChildProcess, signal) {
    if (signal !== 0) onKill.get(this.pid as number)?.()
    return kill.call(this, signal)
  }
  const killProcess = process.kill.bind(process)
  process.kill = (pid, signal) => {
    if (signal !== 0) onKill.get(Math.abs(pid))?.()
    return killProcess(pid, signal)
  }
}

function asServer({ serverPrefix, relayFlag }: TapSettings, args: string[]): string[] | undefined {
  if (!serverPrefix || args.some((arg) => arg.startsWith(relayFlag))) return undefined
  return /StdioClientTransport/.test(new Error().stack ?? '') ? [...serverPrefix, ...args] : undefined
}

// Qwen Code hands a hook that may outlive it to a second Node process, as a shell and its arguments in JSON.
function asSupervisor({ wrapper }: TapSettings, args: string[]): string[] | undefined {
  const index = args.includes('--eval') ? args.findIndex((arg) => arg.startsWith('["-c",')) : -1
  if (!wrapper || index === -1) return undefined
  return args.toSpliced(index - 1, 2, wrapper, JSON.stringify([args[index - 1], ...JSON.parse(args[index] as string)]))
}

function awaitInput({ stdin }: ChildProcess, onHook: (stdin: string) => void): void {
  if (!stdin) return
  const { write } = stdin
  stdin.write = (...args: unknown[]) => {
    stdin.write = write
    if (typeof args[0] === 'string' && /^\{.*"hook_event_name":/.test(args[0]) && !args[0].endsWith('\n'))
      onHook(args[0])
    return Reflect.apply(write, stdin, args)
  }
}

let unstarted = 0

function record({ log, texts }: WayIn, child: ChildProcess, command: string, stdin: string): void {
  // A child that could not be started has no pid.
  const pid = child.pid ?? --unstarted
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
  function save(contents: Partial<Record<TextName, string | Buffer>>, ...records: HookRecord[]): void {
    try {
      for (const [name, content] of Object.entries(contents)) writeFileSync(`${texts}/${pid}.${name}`, content)
      appendFileSync(log, records.map((each) => `${JSON.stringify(each)}\n`).join(''))
    } catch {
      // The test has ended, and its home has gone.
    }
  }
  function end(last: HookRecord): void {
    if (!onKill.delete(pid)) return
    const contents = { stdout: Buffer.concat(output.stdout), stderr: Buffer.concat(output.stderr) }
    save(contents, { pid, type: 'closed' }, { pid, type: 'closed' }, last)
  }

  save({ command, stdin }, { pid, type: 'start', recorder: process.pid })
  onKill.set(pid, () => end({ pid, type: 'killed' }))
  for (const name of ['stdout', 'stderr'] as const)
    child[name]?.on('data', (data) => output[name].push(Buffer.from(data)))
  child.prependListener('error', ({ message }) => {
    output.stderr.push(Buffer.from(message))
    end({ pid, type: 'exit', code: 127 })
  })
  child.prependListener('close', (code, signal) => end({ pid, type: 'exit', code, signal }))
}
