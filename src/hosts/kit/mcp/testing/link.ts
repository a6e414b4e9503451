import { onTestFinished } from 'vitest'
import { scratchDir } from '../../../../../test/support/scratch.ts'
import { McpLink } from '../link.ts'

/** A link to one server, `notes`. Its `events` has what it emits, and the errors with which it fails the test. */
export async function link(server, traits) {
  const [dir, events] = [scratchDir(), []]
  const report = (event) => events.push(event)
  const context = { dir, home: dir, resolve: String, defer: onTestFinished, emit: report, fail: report }
  const mcp = await new McpLink(context, (name, tool) => `${name}_${tool}`, traits).open({ notes: server })
  mcp.reportErrors()
  return Object.assign(mcp, { events })
}
