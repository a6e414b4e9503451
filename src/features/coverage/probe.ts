// Node runs this first in every process and thread of a troupe under `vitest --coverage`. It writes V8's counts for the
// user's files at the exit, and whenever the troupe asks, since a process that is killed has no exit.
import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { type Profiler, Session } from 'node:inspector'
import { connect } from 'node:net'
import { isAbsolute, join, sep } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { writeAtomically } from '../../base/files.ts'
import type { Counts, ProbeSettings } from './types.ts'

const session = new Session()

export function start(settings: ProbeSettings): void {
  session.connect()
  post('Profiler.enable')
  post('Profiler.startPreciseCoverage', { callCount: true, detailed: true })
  process.on('exit', () => writeCounts(settings))

  const socket = connect(settings.port, '127.0.0.1').unref()
  socket.write(`${process.pid}\n`)
  socket.on('error', () => {})
  socket.on('data', (request) => {
    writeCounts(settings)
    socket.write(request)
  })
}

function writeCounts({ dir, exclude, skipCompiled }: ProbeSettings): void {
  const scripts = post<Profiler.TakePreciseCoverageReturnType>('Profiler.takePreciseCoverage').result
  const result = scripts.flatMap(({ url, scriptId, functions }): Counts['result'] => {
    const path = url.startsWith('file:///') ? fileURLToPath(url) : url
    const isUsers = isAbsolute(path) && !path.includes(`${sep}node_modules${sep}`)
    if (!isUsers || exclude.some((folder) => path.startsWith(folder + sep)) || !existsSync(path)) return []
    const code = codeOf(scriptId)
    // Node strips types without moving anything, and adds this comment.
    const isCompiled = code.replace(/\n\n\/\/# sourceURL=.*$/, '').length !== readFileSync(path, 'utf8').length
    return skipCompiled && isCompiled ? [] : [{ url: pathToFileURL(path).href, code, functions }]
  })
  if (result.length === 0 || !existsSync(dir)) return
  writeAtomically(join(dir, `${randomUUID()}.json`), JSON.stringify({ result } satisfies Counts))
}

// The offsets are those of the text that ran, which a host may have compiled from the file.
function codeOf(scriptId: string): string {
  // It stays enabled, because V8 drops its block counters when the debugger goes.
  post('Debugger.enable')
  post('Debugger.setSkipAllPauses', { skip: true })
  return post<{ scriptSource: string }>('Debugger.getScriptSource', { scriptId }).scriptSource
}

// A session with its own thread answers at once.
function post<Result>(method: string, params?: object): Result {
  let answer: [Error | null, unknown] = [null, undefined]
  session.post(method, params, (error, result) => {
    answer = [error, result]
  })
  if (answer[0]) throw answer[0]
  return answer[1] as Result
}
