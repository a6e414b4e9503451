import { expect, test, vi } from 'vitest'
import { forwardLog } from './logger.ts'

test("info lines of dsh's own rows are left out, and all else is printed", () => {
  const from = (row, type, text) => {
    const fiber = { entry: row && { options: { name: row } } }
    return { type, name: 'row', args: [text], fiber: { deref: () => fiber } }
  }
  const buffer = [
    from('@deepseek-ai/dsh-tool-subagent', 'info', 'chatter'),
    from('@deepseek-ai/dsh-tool-subagent', 'warn', 'trouble'),
    from('file:///plugin.js', 'info', 'hello'),
    from(undefined, 'info', 'from no row'),
  ]
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)

  forwardLog({ logger: { buffer, exporters: new Map() } })
  const printed = write.mock.calls.flat()
  write.mockRestore()

  expect(printed).toEqual(['[warn] row: trouble\n', '[info] row: hello\n', '[info] row: from no row\n'])
})
