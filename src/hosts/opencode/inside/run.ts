import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import type { RunOutput } from './protocol.ts'

/** Runs the client. As a child of the server it has the sandbox's environment, and is reaped with the agent. */
export async function run(args: string[], input: string, onStdout?: (soFar: string) => void): Promise<RunOutput> {
  const child = spawn(process.execPath, args, { env: { ...process.env } })
  // On stdin, because the client puts quotes around an argument that has a space.
  child.stdin.on('error', () => {}).end(input)
  let stdout = ''
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    stdout += chunk
    onStdout?.(stdout)
  })
  const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, 'close')])
  return { stdout, stderr, exitCode }
}
