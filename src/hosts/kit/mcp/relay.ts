// The program that a host starts in place of a stdio MCP server. It starts the server, passes on every byte, signal and
// exit status, and logs what it saw. Hosts keep a server's stderr and parts of its results to themselves.
import { once } from 'node:events'
import { appendFileSync, openSync, readFileSync } from 'node:fs'
import type { Readable, Writable } from 'node:stream'
import { spawn } from 'cross-spawn'
import { settlesWithin } from '../../../base/deadline.ts'
import { readLines } from '../../../base/lines.ts'
import { tailJsonLines } from '../tail.ts'
import { DirectAnswers } from './direct-answers.ts'
import type { DirectRequest, RelayRecord, RelaySpec } from './protocol.ts'

const MESSAGE_LIMIT = 64 * 1024 * 1024
const STDERR_LIMIT = 1000
// A process that the server started may keep its pipes open after it has ended.
const DRAIN_MS = 200

const spec: RelaySpec = JSON.parse(readFileSync(process.argv[2] as string, 'utf8'))
const connection = String(process.pid)
const log = openSync(spec.log, 'a')
const record = (entry: RelayRecord): void => appendFileSync(log, `${JSON.stringify(entry)}\n`)

const server = spawn(spec.command, spec.args, { env: { ...process.env, ...spec.env }, windowsHide: true })
const [stdin, stdout, stderr] = server.stdio as unknown as [Writable, Readable, Readable]
const directAnswers = new DirectAnswers()
let asked = false

server.on('error', ({ message }) => {
  record({ connection, type: 'failure', reason: `could not be started: ${message}` })
  process.exit(127)
})
server.on('exit', async (code, signal) => {
  const exit = { connection, type: 'exit', code, signal, asked } as const
  await settlesWithin(DRAIN_MS, once(server, 'close'))
  record(exit)
  process.stdout.write('', () => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal)
    process.exit(code ?? 1)
  })
})
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const) {
  process.on(signal, () => {
    asked = true
    server.kill(signal)
  })
}
process.stdin.on('end', () => {
  asked = true
})

pass('host', process.stdin, stdin)
readLines(stdout, MESSAGE_LIMIT, (line) => record({ connection, type: 'server', line }))
stdout.on('data', (chunk: Buffer) => process.stdout.write(directAnswers.filter(chunk)))
process.stdout.on('error', () => stdout.destroy())
pass('stderr', stderr, process.stderr)
tailJsonLines<DirectRequest>({ defer() {} }, spec.requests, (request) => {
  if (request.connection !== connection) return
  record({ ...request, type: 'host' })
  directAnswers.expect(request.line)
  stdin.write(`${request.line}\n`)
})
record({ connection, type: 'start' })

// The log's listener comes first, so a message is in the log before its receiver can act on it.
function pass(type: 'host' | 'stderr', from: Readable, to: Writable): void {
  readLines(from, type === 'stderr' ? STDERR_LIMIT : MESSAGE_LIMIT, (line) => record({ connection, type, line }))
  from.pipe(to).on('error', () => from.destroy())
}
