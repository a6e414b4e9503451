import { randomUUID } from 'node:crypto'
import { join, resolve } from 'node:path'
import { cacheDir } from '../hosts/program.ts'
import type { ToolResult } from '../scenario/protocol.ts'
import { removeOldTraces, traceName } from '../trace/folder.ts'
import { Recorder, type RecorderOptions } from '../trace/recorder.ts'
import { Redactor } from '../trace/redact.ts'
import { TraceWriter } from '../trace/writer.ts'

export type TraceMode = 'on' | 'off' | 'onFailure'

/** The test that a troupe belongs to. */
export interface TestInfo {
  title: string
  /** From `root`. */
  file?: string
  /** Differs between tests and between attempts, and is the same from run to run. */
  id: string
  /** Only for a first attempt: the `id` that a retry has, counted from 1. */
  retryId?(retry: number): string
  /** The folder that gets `test-results`. */
  root: string
  /** Ends the test as skipped, by throwing. */
  skip?(reason: string): never
}

export function traceMode(): TraceMode {
  const given = process.env.TROUPE_TRACE
  if (!given) return 'onFailure'
  if (given === 'on' || given === 'off') return given
  throw new TypeError(
    `TROUPE_TRACE must be on or off, got '${given}'. Leave it unset to keep the traces of failed tests.`,
  )
}

/** Outside a test nobody knows of a failure, so a file is only written on request. */
export function startRecorder(
  home: string,
  mode: TraceMode,
  test: TestInfo | undefined,
  options: Pick<RecorderOptions, 'messages' | 'onError'>,
): Recorder {
  const { title, file, id, root } = test ?? { title: 'troupe', id: randomUUID(), root: process.cwd() }
  const redactor = new Redactor({ '<cache>': cacheDir(), '<project>': root, '<home>': home })
  const dirOf = (attempt: string): string =>
    join(resolve(root, process.env.TROUPE_TRACE_DIR || 'test-results'), traceName(title, attempt))
  const isWanted = mode === 'on' || (mode === 'onFailure' && test !== undefined)
  // An earlier run may have needed more attempts than this one will.
  if (isWanted && test?.retryId) for (let retry = 1; removeOldTraces(dirOf(test.retryId(retry))); ) retry++
  const writer = isWanted
    ? new TraceWriter(dirOf(id), { title, file, described: options.messages !== undefined }, redactor)
    : undefined
  return new Recorder({ ...options, redactor, writer })
}

/** A session does not record the test's own tool calls, but they send and receive messages like any other. */
export async function recordDirectCall(
  recorder: Recorder,
  agent: string,
  name: string,
  args: unknown,
  call: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const own = { agent, name, callId: `direct-${recorder.story.length}`, direct: true } as const
  recorder.add({ type: 'tool.call', ...own, args })
  const result = await call()
  recorder.add({ type: 'tool.result', ...own, ...result })
  return result
}
