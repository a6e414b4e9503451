import { statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { abortable } from '../../base/deadline.ts'
import { commandLine } from '../../base/flags.ts'
import { formatValue } from '../../base/format.ts'
import { placeInHome } from '../../base/in-home.ts'
import { aBoolean, aDuration, anEnv, aString, checkOptions } from '../../base/options.ts'
import { isUrl, pathText } from '../../base/url.ts'
import { type Extension, extendCommand, extendEnv } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import { guardNetwork } from '../../core/network.ts'
import type { RunOptions, RunResult } from '../../core/types.ts'
import { findCommand } from '../../process/find-command.ts'
import { startConfined } from '../../sandbox/confine/start.ts'
import { buildEnv, proxyEnv } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { CapturedOutput } from './output.ts'

interface Call {
  command: string | URL
  args: readonly string[]
  options: RunOptions
}

/** `troupe.run()`: a program that runs to its end in the scratch home. */
export function runPrograms(troupe: TroupeInternals): Extension {
  const run = (command: string | URL, args: readonly string[] = [], options: RunOptions = {}): Promise<RunResult> => {
    // First of all, since the call goes on the trace with its arguments.
    troupe.redactor.learn([args, options])
    const line = commandLine(basename(String(command)), Array.isArray(args) ? args.map(String) : [])
    const output = new CapturedOutput()
    const spec = {
      kind: 'work',
      call: { text: `troupe.run(${line})` },
      headline: () => `${line} did not exit`,
      evidence: () => output.evidence(),
      timeout: options?.timeout,
    } as const
    return troupe.wait(spec, (signal) => runToEnd(troupe, checkCall({ command, args, options }), output, signal))
  }
  return { methods: { run } }
}

function checkCall(call: Call): Call {
  const { command, args, options } = call
  if (!(aString[1](command) || isUrl(command)) || !Array.isArray(args) || args.some((arg) => typeof arg !== 'string')) {
    throw new TypeError(
      `troupe.run() takes a program and an array of strings, as in run('git', ['init']), got ${formatValue(command)} and ${formatValue(args)}.`,
    )
  }
  checkOptions('troupe.run()', options, {
    cwd: aString,
    env: anEnv,
    input: ['a string', (value) => typeof value === 'string'],
    timeout: aDuration,
    allowRefusedNetwork: aBoolean,
  })
  return call
}

async function runToEnd(
  troupe: TroupeInternals,
  { command, ...given }: Call,
  output: CapturedOutput,
  signal: AbortSignal,
): Promise<RunResult> {
  signal.throwIfAborted()
  const { home, reaper } = troupe.sandbox
  const { args, options } = placeInHome(given, home)
  const cwd = resolve(home, options.cwd ?? '.')
  if (!isInside(home, cwd) || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`troupe.run(): 'cwd' must be a folder in the scratch home, and ${cwd} is none.`)
  const name = basename(String(command))
  const info = { agent: name, role: 'program' } as const
  const { allowRefusedNetwork } = options
  for (const extension of troupe.extensions) await troupe.sandbox.track(extension.beforeRun?.())
  const proxyUrl = await guardNetwork(troupe, { name, kind: 'program', allowRefusedNetwork })
  const env = extendEnv(troupe, buildEnv(home, name, proxyEnv(proxyUrl), options.env), info)
  const found = findCommand(
    placeInHome(pathText(command), home),
    [troupe.options.baseDir, process.cwd(), cwd],
    env.PATH,
  )
  const [program, ...rest] = extendCommand(troupe.extensions, [...found, ...args], info)
  signal.throwIfAborted()
  const child = await startConfined(program, rest, { cwd, env, onOutput() {}, onData: output.add })
  reaper.agentStarted(child, name)
  child.write(options.input ?? '')
  child.closeStdin()
  try {
    return output.toResult(await abortable(Promise.race([child.exited, output.overflowed]), signal))
  } finally {
    await child.signal('SIGKILL')
    await child.exited
    await reaper.agentExited(child)
  }
}
