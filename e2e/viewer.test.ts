import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { chromiumPath, launchChromium, NO_CHROMIUM } from '../test/support/chromium.ts'
import { describedTrace, eventful, filledWith, huge } from '../test/support/viewer-traces.ts'
import './strict.ts'

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 })

const main = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url))
const markup = '</script><!--<script><img src=x onerror="document.title=1">&amp; $& </style>'
const traces = {
  described: describedTrace,
  eventful,
  markup: () => filledWith(markup),
  cut: () => eventful().replace(/"failure".*/s, ''),
}
const isSkipped = !chromiumPath && !process.env.CI
let dir = ''
let browser: Awaited<ReturnType<typeof launchChromium>>
let page: Awaited<ReturnType<typeof browser.newPage>>
let folder = ''
let complaints = []

beforeAll(async () => {
  if (isSkipped) return void process.stderr.write(`The viewer's tests are skipped. ${NO_CHROMIUM}\n`)
  dir = mkdtempSync(join(tmpdir(), 'viewer-'))
  folder = await writePage('folder', traces)
  browser = await launchChromium()
  page = await browser.newPage({ viewport: { width: 1300, height: 900 }, offline: true })
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (message) => complaints.push(message.text()))
  page.on('request', (request) => request.isNavigationRequest() || complaints.push(request.url()))
})
afterAll(async () => {
  await browser?.close()
  if (dir) rmSync(dir, { recursive: true })
})
beforeEach(({ skip }) => {
  skip(isSkipped, NO_CHROMIUM)
  complaints = []
  onTestFinished(() => expect(complaints).toEqual([]))
})

async function writePage(name, files) {
  for (const [each, make] of Object.entries(files)) {
    mkdirSync(join(dir, name, each), { recursive: true })
    writeFileSync(join(dir, name, each, 'trace.jsonl'), make())
  }
  await execa(process.execPath, [main, 'show', name, '--html', `${name}.html`], { cwd: dir })
  return pathToFileURL(join(dir, `${name}.html`)).href
}

let visits = 0
// A new query makes it a new page, where a new fragment alone would not.
const open = (name?) => page.goto(`${folder}?${visits++}#${Object.keys(traces).sort().indexOf(name) + 1 || ''}`)
const texts = (selector) => page.locator(selector).allTextContents()
const selected = () => page.textContent('[aria-selected=true]')
const box = (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON())
const middle = ({ top, bottom }) => (top + bottom) / 2
const row = (text) => `.row:has-text(${JSON.stringify(text)})`
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key)
}

test('it opens on the failure, which leads to what went wrong before it', async () => {
  await open('eventful')

  const [failure, diagram] = [await box('.failure[aria-selected=true]'), await box('.diagram')]
  expect(Math.abs(middle(failure) - middle(diagram))).toBeLessThan(60)
  expect(await page.textContent('aside')).toContain('It timed out.')
  expect(await texts('header .badge')).toEqual(['1 never arrived', '1 delivered again'])

  await page.click('aside .link')
  expect(await selected()).toBe('send ship itnever arrivedguess')
})

test('arrows join the lanes, and bars last from a start to its end', async () => {
  await open('eventful')
  await press('Home')

  expect(await texts('.head')).toEqual(['test', 'planner', 'worker'])
  expect(await texts('.arrow')).toEqual([
    'ask tabs or spaces?guess',
    'reply always spaces answers “tabs or spaces?”guess',
    'send build itguess',
    'send build itdelivered againguess',
    'send ship itnever arrivedguess',
  ])
  const [planner, worker] = [await box('.lifeline.hue-0'), await box('.lifeline.hue-1')]
  const ask = await box('.arrow.left')
  expect([ask.left, ask.right]).toEqual([expect.closeTo(planner.x + 1, 0), expect.closeTo(worker.x + 1, 0)])
  expect((await box('.arrow.lost')).right).toBeLessThan(worker.x - 10)

  const blocked = await box('.bar.call.hue-1')
  expect(blocked.top).toBe(middle(await box(row('"tabs or spaces?"'))))
  expect(blocked.bottom).toBe(middle(await box(row('planner says'))))
  expect((await box('.bar.turn')).bottom).toBe(middle(await box(row('turn.end'))))
  expect((await box('.bar.life.hue-1')).bottom).toBe(middle(await box(row('SIGKILL'))))
  expect((await box('.bar.life.hue-1 >> nth=1')).top).toBe(middle(await box(row('restarted'))))

  await page.click('.row:has(.arrow) >> nth=1')
  await press('r')
  expect(await selected()).toBe('ask tabs or spaces?guess')
})

test('a model request shows its step, what was new, and all that the model saw', async () => {
  await open('eventful')
  await press('Home')

  await page.click(row('step B'))

  expect(await texts('.step')).toEqual(['step B'])
  expect(await texts('.new pre')).toEqual(['later words'])
  await page.click('text=1 earlier message')
  await page.click('text=System prompt')
  await page.waitForSelector('details:has-text("Be brief.")')
  expect(await texts('details pre')).toEqual(['first words', 'Be brief.'])
})

test('search and filters narrow the rows, and a jump lifts what hides its target', async () => {
  await open('eventful')

  await press('/')
  await page.keyboard.type('"c:\\mail')
  expect(await texts('.label')).toEqual(['output opened "C:\\mail"'])
  await press('x')
  expect(await texts('.empty')).toEqual(['No event matches.'])
  await press('Escape', 'Home')

  await page.click('.chip:text("Messages")')
  await page.click('.chip:text("worker")')
  expect(await texts('.head')).toEqual(['test', 'planner'])
  expect(await texts('.row.messages, .event.hue-1')).toEqual([])

  await press('n')
  expect(await selected()).toContain('delivered again')
  expect(await texts('.chip[aria-pressed=false]')).toEqual(['Detail'])
})

test('keys move the selection, and the theme follows the system until it is switched', async () => {
  const paper = () => page.$eval('body', (body) => getComputedStyle(body).backgroundColor)
  await open('eventful')

  await press('j', 'j', 'j', 'k')
  expect(await selected()).toContain('note 1')
  expect(JSON.parse(await page.textContent('aside .json'))).toMatchObject({ agent: 'planner', text: 'note 1' })
  await press('f', 'p')
  expect(await selected()).toContain('never arrived')

  const light = await paper()
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await paper()).not.toBe(light)
  await press('t')
  expect(await paper()).toBe(light)
})

test('the index puts failures first and leads to each trace and back', async () => {
  await open()
  expect(await texts('.entry .status')).toEqual(['failed', 'failed', 'unfinished', 'passed'])

  await page.fill('input', 'described')
  await press('ArrowDown', 'Enter')
  expect(await page.textContent('.arrow:not(.guess)')).toBe('send m1')
  expect(await texts('.notice')).toEqual([])

  await page.click('.back')
  await page.click('.entry:has(.unfinished)')
  expect(await page.textContent('.notice')).toMatch(/cut off.*last whole event/)
  expect(await selected()).toContain('note 199')
})

test('markup in a trace stays text', async () => {
  await open()
  expect(await texts('.entry b')).toContain(markup)

  await open('markup')
  await page.click('.row.model')
  expect(await texts('h1, .step, .new pre, .head.hue-0')).toEqual([markup, markup, markup, markup])
  expect(await page.title()).toBe(markup)
  expect(await page.locator('img').count()).toBe(0)
})

test("the page's policy lets no markup, script or style be added", async () => {
  // A page of its own, because Chromium logs each refusal.
  const page = await browser.newPage({ offline: true })
  await page.goto(folder)

  await expect(page.$eval('h1', (h1) => h1.insertAdjacentHTML('afterend', '<p>'))).rejects.toThrow('TrustedHTML')
  const ran = await page.evaluate(() => {
    const script = document.createElement('script')
    script.append('document.title = "ran"')
    document.body.append(script)
    return document.title === 'ran'
  })
  expect(ran).toBe(false)
  await expect(page.addStyleTag({ content: 'h1 { color: red }' })).rejects.toThrow()
})

test('50,000 events make no more elements than a screenful', async () => {
  const elements = () => page.evaluate(() => document.querySelectorAll('*').length)
  await page.goto(await writePage('huge', { huge }))
  expect(await texts('output')).toEqual(['43,750 of 50,000 events'])
  expect(await elements()).toBeLessThan(1000)

  await page.$eval('.diagram', (diagram) => diagram.scrollTo(0, diagram.scrollHeight / 2))
  await page.waitForSelector(row('finished 3125.'))
  expect(await elements()).toBeLessThan(1000)

  await press('End')
  expect(await selected()).toContain('end passed')
  await page.fill('input', 'finished 4242.')
  expect(await texts('.label')).toEqual(['message.assistant finished 4242.'])

  // Its lane is beyond the right edge until it is selected.
  expect((await box('.label')).left).toBeGreaterThan((await box('.diagram')).right)
  await press('Enter')
  expect((await box('.label')).left).toBeLessThan((await box('.diagram')).right)
})
