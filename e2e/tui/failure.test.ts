import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { launchChromium } from '../../test/support/chromium.ts'
import { root, runVitest } from '../../test/support/nested-run.ts'
import { scratchDir } from '../../test/support/scratch.ts'
import { isSelected } from '../hosts/selection.ts'

test.runIf(isSelected('opencode-v2'))(
  "a failed test shows opencode's screen in its error, in `troupe show` and in the viewer, and never the password",
  { timeout: 90_000 },
  async ({ onTestFinished }) => {
    const dir = scratchDir()
    const traces = join(dir, 'traces')
    const env = { TROUPE_TRACE_DIR: traces, TOLD_TO: join(dir, 'password') }

    const { tests } = await runVitest(['opencode-tui.case'], env)

    expect(tests['fails by another assertion'].text).toMatch(/┌ agent's TUI, 100x30\n.*│ +┃ +<b>draft<\/b> \*\*\*\n/s)
    const trace = readFileSync(join(traces, readdirSync(traces)[0], 'trace.jsonl'), 'utf8')
    expect(trace).not.toContain(readFileSync(env.TOLD_TO, 'utf8'))

    const show = (...flags) => execa(process.execPath, [join(root, 'dist/src/cli/main.js'), 'show', traces, ...flags])
    expect((await show('--type', 'screen')).stdout).toMatch(/^ {10}│ +┃ +<b>draft<\/b> \*\*\*$/m)
    await show('--html', join(dir, 'trace.html'))
    const browser = await launchChromium()
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    await page.goto(pathToFileURL(join(dir, 'trace.html')).href)
    await page
      .locator('.row', { hasText: /screen agent's TUI/ })
      .last()
      .click()
    expect(await page.locator('aside pre.screen').innerText()).toMatch(/^ +┃ +<b>draft<\/b> \*\*\*$/m)
  },
)
