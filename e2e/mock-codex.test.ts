import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { codex } from 'agent-troupe/codex'
import { reply, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { isSelected } from './hosts/selection.ts'

test.runIf(isSelected('codex'))(
  'Codex edits with its free-form tool, and compacts by the usage',
  async ({ troupe }) => {
    const patch = '*** Begin Patch\n*** Add File: list.txt\n+milk\n*** End Patch\n'
    const code = `await tools.apply_patch(${JSON.stringify(patch)}); await tools.exec_command({ cmd: 'cat list.txt' })`
    const run = (cmd) => toolCall('exec_command', { cmd })
    const { editor, coder, plain } = await troupe.spawn({
      editor: {
        host: codex({ config: { model: 'gpt-5.5' } }),
        script: [toolCall('apply_patch', patch), text('done', { usage: { input: 900_000 } }), text('still here')],
        permissions: 'allow',
      },
      coder: {
        host: codex({ config: { model: 'gpt-5.6-sol' } }),
        script: [toolCall('exec', code), text('hi')],
        permissions: 'allow',
      },
      plain: { host: codex(), script: [reply(run('true'), run('true')), text('ran both')], permissions: 'allow' },
    })

    await Promise.all([editor.prompt('Start a list'), coder.prompt('Hello'), plain.prompt('Run both')])
    await editor.prompt('Go on')

    expect(readFileSync(join(editor.cwd, 'list.txt'), 'utf8')).toBe('milk\n')
    await expect(editor).toHaveEvent({ type: 'tool.call', name: 'apply_patch' })
    expect(editor.llm.requests.map(({ side }) => side)).toEqual([undefined, undefined, 'compaction', undefined])
    await expect(coder).toHaveEvent({ type: 'tool.result', name: 'apply_patch', isError: false })
    await expect(coder).toHaveEvent({ type: 'tool.result', name: 'exec_command', text: 'milk\n' })
    // The newer models get their tools and instructions as items of the input.
    expect(coder.llm.requests[0]).toMatchObject({
      system: expect.stringContaining('You are Codex'),
      tools: expect.arrayContaining([expect.objectContaining({ name: 'exec', freeform: true })]),
      text: 'Hello',
    })
  },
)
