import type { Socket } from 'node:net'
import { type Child, type ChildOptions, type Subprocess, startChild } from '../../process/child.ts'
import type { WardedProcess } from './cell-link.ts'
import { confine } from './confinement.ts'

/** `startChild` for a process of a troupe. With `online`, it may reach other machines. */
export async function startConfined(
  command: string,
  args: readonly string[],
  options: ChildOptions & { online?: boolean },
): Promise<Child> {
  const { launch, prefix } = await confine({ command, args, cwd: options.cwd, env: options.env }, options)
  if (prefix) return startChild(prefix[0], [...prefix.slice(1), command, ...args], options)
  return startChild(command, args, options, launch && (() => launch().then(asSubprocess)))
}

function asSubprocess({ pid, start, sockets, ended }: WardedProcess): Subprocess {
  const [stdin, stdout, stderr] = sockets as [Socket, Socket, Socket]
  void ended.then(() => stdin.destroy())
  return { pid, started: { earliest: start, latest: start }, stdin, stdout, stderr, ended }
}
