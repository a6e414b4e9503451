import { basename, relative } from 'node:path'
import type { TestContext } from 'vitest'
import { asIfRunning } from '../base/vitest-internals.ts'
import { showCommand } from '../features/trace/show-command.ts'
import type { TraceWriter } from '../features/trace/writer.ts'

// Vitest names its copy of an attachment after the message, and a file's name has at most 255 bytes.
const MESSAGE_BYTES = 160

/** Puts a kept trace into Vitest's reports. Its JSON reporter leaves annotations out, but has a test's `meta`. */
export async function attachTrace(
  context: Pick<TestContext, 'task' | 'annotate'>,
  trace: Pick<TraceWriter, 'dir' | 'file'>,
): Promise<void> {
  const meta: TestContext['task']['meta'] & { troupeTraces?: string[] } = context.task.meta
  meta.troupeTraces = [...(meta.troupeTraces ?? []), relative(process.cwd(), trace.file)]

  const command = showCommand(trace.dir)
  const message = Buffer.byteLength(command) > MESSAGE_BYTES ? basename(trace.dir) : command
  await asIfRunning(context.task, () =>
    context.annotate(message, 'trace', { path: trace.file, contentType: 'application/jsonl' }),
  )
}

export async function attachWarnings(
  context: Pick<TestContext, 'task' | 'annotate'>,
  warnings: Iterable<string>,
): Promise<void> {
  for (const warning of warnings) await asIfRunning(context.task, () => context.annotate(warning, 'warning'))
}
