// The agent's process for a program that takes its prompt as an argument. Each line of stdin has the further arguments of
// one run, as JSON. A run that succeeds is reported with a marker on stdout, and one that fails ends this process in
// the same way.
import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { spawn } from 'cross-spawn'

const [marker, command = '', ...args] = process.argv.slice(2)
let running: ChildProcess | undefined

process.once('SIGTERM', () => (running ? running.kill() : process.kill(process.pid)))

for await (const line of createInterface({ input: process.stdin })) {
  running = spawn(command, [...args, ...JSON.parse(line)], { stdio: ['ignore', 'inherit', 'inherit'] })
  const [code, signal] = await once(running, 'exit').catch(({ message }: Error) => {
    console.error(`Could not start ${command}: ${message}`)
    return [127]
  })
  if (code !== 0 || running.killed) {
    process.removeAllListeners('SIGTERM')
    if (signal) process.kill(process.pid, signal)
    process.exit(code ?? 1)
  }
  running = undefined
  console.log(marker)
}
