import { test as base } from 'agent-troupe/vitest'
import { launchChromium } from '../../scripts/testing/chromium.ts'

// api.open() boots some forty modules in the browser, so it gets the deadline of a boot.
export const troupeOptions = { timeout: 30_000 }

export const test = base.extend({
  troupeOptions,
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
