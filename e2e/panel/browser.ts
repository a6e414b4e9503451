import { test as base } from 'agent-troupe/vitest'
import { launchChromium } from '../../test/support/chromium.ts'

export const test = base.extend({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      await using browser = await launchChromium()
      await use(browser)
    },
    { scope: 'file' },
  ],
  async page({ browser }, use) {
    await using page = await browser.newPage()
    await use(page)
  },
})
