import type { LaunchContext } from '../../core/host.ts'

interface ConsoleMessage {
  type(): string
  text(): string
}

/** The part of Playwright's `Page` that is used. */
export interface Page {
  goto(url: string, options: { timeout: number }): Promise<unknown>
  waitForFunction(expression: string, arg: undefined, options: { timeout: number }): Promise<unknown>
  evaluate(expression: string): Promise<unknown>
  on(event: 'pageerror', listener: (error: Error) => void): unknown
  on(event: 'console', listener: (message: ConsoleMessage) => void): unknown
}

// dsh shows a splash screen until every browser half is active, and swaps its spinner for the reason if one is not.
const SETTLED = `document.querySelector('#root > *') && !document.querySelector('[data-dsh-boot-spinner]')`
const BOOT_FAILURE = `document.querySelector('[data-dsh-boot]')?.innerText`
const PLUGIN_FRAME = /^\s+at .*\/plugins\/(?!@deepseek-ai\/)(.+?)\/client\.js/m
const FAILED_ENTRY = /loader entry \S+ \((\S+)\)/
const SHOWN_LINES = 8

export async function openPage(context: LaunchContext, page: Page, url: string): Promise<void> {
  if (typeof page?.goto !== 'function') throw new TypeError('api.open() takes a Playwright page: browser.newPage().')
  let failure: Error | undefined
  const fail = (report: string): void => {
    if (failure || context.signal.aborted) return
    const [, plugin] = PLUGIN_FRAME.exec(report) ?? FAILED_ENTRY.exec(report) ?? []
    const shown = report.replaceAll(url, '').split('\n').slice(0, SHOWN_LINES).join('\n')
    failure = new Error(
      `${plugin ? `The browser half of ${plugin}` : 'A script'} failed in ${context.name}'s page:\n${shown}`,
    )
    context.fail(failure)
  }
  page.on('pageerror', (error) => fail(error.stack || String(error)))
  // dsh catches what a plugin throws as it starts or renders, and only logs it.
  page.on(
    'console',
    (message) => message.type() === 'error' && PLUGIN_FRAME.test(message.text()) && fail(message.text()),
  )

  // Playwright gets no timeout, because the core gives this call its deadline.
  await page.goto(url, { timeout: 0 })
  await page.waitForFunction(SETTLED, undefined, { timeout: 0 })
  const reason = await page.evaluate(BOOT_FAILURE)
  if (typeof reason === 'string') fail(reason.replace(/^HARNESS\s+/, ''))
  if (failure) throw failure
}
