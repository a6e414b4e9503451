// The program that a host starts in place of a stdio MCP server. It starts the server, passes on every byte, signal and
// exit status, and logs what it saw. Hosts keep a server's stderr and parts of its results to themselves.
// Usage: relay <spec file> <flag with the server's name> [command] [args...]
import childProcess from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, openSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Readable, Writable } from 'node:stream'
import { settlesWithin } from '../../../base/deadline.ts'
import { PROTOCOL_LINE_LIMIT, readLines } from '../../../base/lines.ts'
import { tailJsonLines } from '../../../base/tail.ts'
import { DirectAnswers } from './direct-answers.ts'
import type { DirectRequest, RelayRecord, RelaySpec, RelayStart, Sender } from './protocol.ts'

const STDERR_LIMIT = 1000
// A process that the server started may keep its pipes open after it has ended.
const DRAIN_MS = 200
// How long after signalling the server a host may take to close our stdin.
const CLOSE_MS = 100

const [file = '', flag = '', ...given] = process.argv.slice(2)
const spec: RelaySpec = JSON.parse(readFileSync(file, 'utf8'))
const { commandLine = given, env: added, cwd } = spec.server ?? {}
const [command = '', ...args] = commandLine
const env = { ...process.env, ...added }
const connection = String(process.pid)
const log = openSync(spec.log, 'a')
const record = (entry: RelayRecord | RelayStart): void => appendFileSync(log, `${JSON.stringify(entry)}\n`)

// Only Windows needs cross-spawn, and loading it would delay every server's start.
const { spawn }: typeof childProcess =
  process.platform === 'win32' ? createRequire(import.meta.url)('cross-spawn') : childProcess
const server = spawn(command, args, { env, cwd, windowsHide: true })
const pid = server.pid as number
const [stdin, stdout, stderr] = server.stdio as unknown as [Writable, Readable, Readable]
const directAnswers = new DirectAnswers()
const asking = Promise.withResolvers<void>()
let asked = false

server.on('error', ({ message }) => {
  const cause = cwd && !existsSync(cwd) ? `its cwd ${cwd} does not exist` : message
  record({ connection, type: 'failure', reason: `could not be started: ${cause}` })
  process.exit(127)
})
server.on('exit', async (code, signal) => {
  const askedFirst = asked
  record({ connection, type: 'ending' })
  await settlesWithin(DRAIN_MS, once(server, 'close'))
  // A host's SIGTERM for a whole group or tree can reach the server before it reaches us.
  const isTerminated = signal === 'SIGTERM' || code === 143 || (code === 0 && spec.signalsDescendants === true)
  const askedNext = !askedFirst && isTerminated && (await settlesWithin(CLOSE_MS, asking.promise))
  record({ connection, type: 'exit', pid, code, signal, asked: askedFirst || askedNext })
  process.stdout.write('', () => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal)
    process.exit(code ?? 1)
  })
})
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const) {
  process.on(signal, () => {
    noteAsked()
    server.kill(signal)
  })
}
process.stdin.on('end', noteAsked)
process.stdout.on('error', () => {
  noteAsked()
  stdout.destroy()
})

record({ connection, type: 'relay', number: spec.number, flag, commandLine, env })
if (pid !== undefined) record({ connection, type: 'start', pid })
// The log's listeners come first, so a message is in the log before its receiver can act on it.
logMessages('host', process.stdin)
logMessages('server', stdout)
readLines(stderr, STDERR_LIMIT, (line) => record({ connection, type: 'stderr', line }))
process.stdin.pipe(stdin).on('error', () => process.stdin.unpipe().resume())
stdout.on('data', (chunk: Buffer) => process.stdout.write(directAnswers.filter(chunk)))
stderr.pipe(process.stderr).on('error', () => stderr.resume())
tailJsonLines<DirectRequest>({ defer() {} }, spec.requests, (request) => {
  if (request.connection !== connection) return
  record({ ...request, type: 'host' })
  directAnswers.expect(request.line)
  stdin.write(`${request.line}\n`)
})

function noteAsked(): void {
  asked = true
  asking.resolve()
}

function logMessages(from: Sender, stream: Readable): void {
  readLines(stream, PROTOCOL_LINE_LIMIT, (line, cut) =>
    record(cut ? { connection, type: 'too-long', from } : { connection, type: from, line }),
  )
}
