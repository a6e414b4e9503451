import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { chromiumPath, launchChromium, NO_CHROMIUM } from '../test/support/chromium.ts'
import { startVitest } from '../test/support/nested-run.ts'
import {
  brokered,
  crowded,
  describedTrace,
  eventful,
  filledWith,
  huge,
  noisy,
  pooled,
  troubled,
} from '../test/support/viewer-traces.ts'
import { isQuick } from './hosts/selection.ts'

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
  if (isQuick) return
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
  skip(isQuick)
  skip(isSkipped, NO_CHROMIUM)
  complaints = []
  onTestFinished(() => expect(complaints).toEqual([]))
})

async function writePage(name, files) {
  for (const [each, make] of Object.entries(files)) {
    mkdirSync(join(dir, name, each), { recursive: true })
    writeFileSync(join(dir, name, each, 'trace.jsonl'), make())
  }
  await execa(process.execPath, [main, 'show', name, '--html', `${name}.html`], { cwd: dir, reject: !files.broken })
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

test('a helper has a lane, with a bar for each of its processes', async () => {
  await page.goto(await writePage('helper', { brokered }))

  expect(await texts('.head')).toEqual(['test', 'alice', 'broker'])
  expect((await texts('.event.hue-1')).slice(3)).toEqual([
    'helper.in from alice: hello',
    'helper.output out of disk',
    'helper.exit pid 7 code 1',
  ])
  expect((await box('.bar.life.hue-1.failed')).bottom).toBe(middle(await box(row('code 1'))))
  expect((await box('.bar.life.hue-1:not(.failed)')).bottom).toBe(middle(await box(row('code 0'))))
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
  await page.reload()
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
})

test('the address names the test and the event, also on a page with more traces', async () => {
  await open('eventful')
  await page.click('header .badge:text("never arrived")')
  expect(await selected()).toContain('ship it')
  const { hash } = new URL(page.url())

  await page.reload()
  expect(await selected()).toContain('ship it')

  const more = await writePage('more', { aaa: crowded, ...traces })
  await page.goto(more + hash)
  expect([await page.title(), await selected()]).toEqual(['an eventful run', expect.stringContaining('ship it')])

  // The page draws itself again only after `goto` has changed the fragment.
  await page.goto(more + hash.replace(/\.\w+/, '.other'))
  await page.waitForSelector('.notice:has-text("another run of this test")')

  await page.goto(more + hash.replace(/\/.*/, '/event-99999'))
  await page.waitForSelector('.notice:has-text("not in this trace")')
})

test('the index names attempts and unreadable traces, fits 400 px, and keeps its search and place', async () => {
  const many = Array.from({ length: 30 }, (_, index) => [`t${index}`, () => noisy({ title: `test ${index}` })])
  const attempts = { first: () => noisy({ attempt: 1 }), second: () => noisy({ attempt: 2 }) }
  const url = await writePage('many', { ...Object.fromEntries(many), ...attempts, broken: () => 'no trace' })
  await page.setViewportSize({ width: 400, height: 600 })
  onTestFinished(() => page.setViewportSize({ width: 1300, height: 900 }))
  await page.goto(url)

  expect(await texts('.entry .badge')).toEqual(['attempt 1', 'attempt 2'])
  expect(await page.textContent('.entry:has(.unreadable)')).toMatch(/broken.trace.jsonl is not an agent-troupe trace/)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400)
  expect((await box('a.entry .gap')).width).toBeGreaterThan(300)
  await page.fill('input', 'no such test')
  expect(await texts('.empty')).toEqual(['No trace matches.'])

  await page.fill('input', 'test ')
  await page.locator('.entry:has-text("test 25")').scrollIntoViewIfNeeded()
  const place = await box('.entry:has-text("test 25")')
  await page.click('.entry:has-text("test 25")')
  await page.waitForSelector('.diagram')
  await page.reload()
  await page.goBack()
  await page.waitForSelector('.entry:has-text("test 25")')
  expect(await page.inputValue('input')).toBe('test ')
  expect(await box('.entry:has-text("test 25")')).toEqual(place)
})

test('search finds the words on the screen, and marks them', async () => {
  await open('eventful')

  for (const words of ['never arrived', 'restarted pid']) {
    await page.fill('input', words)
    expect(await page.locator('.row').count()).toBe(1)
    expect((await texts('.row mark')).join('')).toBe(words)
  }
})

test('with ten agents, matches and times stay in sight, and lanes can be told apart', async () => {
  await page.goto(await writePage('crowded', { crowded }))
  const diagram = await box('.diagram')
  const all = (selector, read) => page.$$eval(selector, read)
  const colours = await all('.head', (heads) => heads.map((head) => getComputedStyle(head).backgroundColor))
  expect(new Set(colours).size).toBe(11)

  await page.$eval('.diagram', (element) => element.scrollTo(5000, 0))
  expect((await box('.time')).left).toBe(diagram.left)

  for (const [needle, matches] of Object.entries({ needle: 3, hello: 10 })) {
    await page.fill('input', needle)
    const marks = await all('.row mark', (found) => found.map((mark) => mark.getBoundingClientRect().toJSON()))
    expect(marks.filter(({ left, right }) => left > diagram.left && right < diagram.right)).toHaveLength(matches)
  }

  await press('Enter')
  expect(await page.$eval('.diagram', (element) => getComputedStyle(element).outlineStyle)).toBe('solid')
})

test('mixed directions read in order, control characters are spelt out, and long texts fold', async () => {
  await page.goto(await writePage('texts', { crowded }))
  const leftOf = (selector, word) =>
    page.$eval(
      selector,
      (element, word) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
        while (walker.nextNode() && !walker.currentNode.data.includes(word));
        const range = new Range()
        range.setStart(walker.currentNode, walker.currentNode.data.indexOf(word))
        range.setEnd(walker.currentNode, range.startOffset + 1)
        return range.getBoundingClientRect().left
      },
      word,
    )
  await page.click(row('world'))
  for (const place of [row('world'), 'aside .text', 'aside .json'])
    expect(await leftOf(place, 'שלום')).toBeGreaterThan(await leftOf(place, 'עולם'))
  expect(await leftOf(row('two'), 'אחת')).toBeGreaterThan(await leftOf(row('two'), 'שלוש'))

  await page.click(row('evil'))
  expect(await page.textContent('aside .text')).toBe('\\u001b[31mred\\u0007 \\u202eevil')

  await page.click(row('straw'))
  expect(await page.textContent('aside .text')).not.toContain('end of the stack')
  await page.click('aside .text .more')
  expect(await page.textContent('aside .text')).toContain('end of the stack')

  await page.click(row('history dropped'))
  await page.click('text=2 messages of request #0')
  await page.waitForSelector('.dropped pre')
  expect(await texts('.dropped pre')).toEqual(['old one', 'old two'])
})

test('a lost message leads the related rows, however much went wrong after it', async () => {
  await page.goto(await writePage('noisy', { noisy }))
  expect(await page.textContent('aside .link')).toMatch(/^Message never arrived · planner → worker.*ship it/)
})

test("a real failure shows the test's line and the diff, and each call its line", async () => {
  const env = { TROUPE_TRACE_DIR: join(dir, 'real') }
  await startVitest(['run', 'source-lines.case.ts', '-t', 'compares'], { env })
  await page.goto(await writePage('real', {}))

  expect(await page.textContent('aside .source .current')).toContain("toEqual({ text: 'bye' })")
  expect(await texts('.diff .expected, .diff .received')).toEqual(expect.arrayContaining(['-   "text": "bye",\n']))
  await page.click(row('a.prompt'))
  expect(await selected()).toMatch(/source-lines.case.ts:\d+$/)
  expect(await page.textContent('aside .source')).toContain("await a.prompt('hi')")
})

test('the launches of a pool stand side by side, and a kill ends only its own', async () => {
  await page.goto(await writePage('pooled', { pooled }))
  const boxes = (selector) => page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()))

  const [lives, exits] = [await boxes('.bar.life'), await boxes(row('process.exit'))]
  expect(lives.map(({ bottom }) => bottom)).toEqual(exits.map(middle))
  expect(new Set(lives.map(({ x }) => x)).size).toBe(3)
  const second = expect.closeTo(lives[1].x + 1, 0)
  expect((await box(`${row('fault')} .event`)).x).toEqual(second)
  expect((await boxes('.bar.failed')).map(({ x, width }) => x + width / 2)).toEqual([second])
  expect(await page.locator(row('restarted')).count()).toBe(0)

  const third = expect.closeTo(lives[2].x + 1, 0)
  expect((await box(`${row('SessionStart')} .event`)).x).toEqual(third)
  expect((await boxes('.arrow')).map(({ right }) => right)).toEqual([third, third])
})

test("a helper's and a server's death are problems where they happened, and an estimate looks like one", async () => {
  await page.goto(await writePage('troubled', { troubled }))

  expect(await texts('.row.trouble .label b')).toEqual([
    'helper.exit',
    'mcp.exit',
    'error',
    'network.refused',
    'failure',
    'end',
  ])
  expect(await page.locator('.bar.life.failed').count()).toBe(1)
  expect(await page.textContent(`${row('helper.start')} .time`)).toMatch(/^≈/)
  expect(await page.textContent(row('mcp.stderr'))).toContain('Error: no notes')
  expect((await box('h1 bdi')).left).toBe((await box('h1')).left)

  await page.fill('input', 'e')
  await page.click(row('read:'))
  await page.click('aside .text .more')
  await page.waitForFunction(() => document.querySelectorAll('aside .text mark').length > 1000)
  expect(await page.textContent('aside .text')).toBe(`${'e '.repeat(20_000)}the end`)
})

test.for([390, 480, 600])('at %i px the summary wraps, and leaves room for the rows', async (width) => {
  await page.setViewportSize({ width, height: 700 })
  onTestFinished(() => page.setViewportSize({ width: 1300, height: 900 }))

  for (const name of [undefined, 'eventful']) {
    await open(name)
    expect((await box('header .gap')).height).toBeLessThan(40)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
  }
  expect((await box('.diagram')).height).toBeGreaterThan(10 * 28)

  await page.goto(await writePage('narrow', { crowded }))
  expect((await box('.time')).width).toBeLessThan(width / 4)
})

test('Esc after a search shows the match among its rows, and a new search replaces the old', async () => {
  await open('eventful')
  await press('/', 'z', 'z', 'Enter')
  await page.focus('.diagram')
  await press('/')
  await page.keyboard.type('opened')
  await press('Enter', 'Escape')

  const [match, diagram] = [await box(`${row('opened')}[aria-selected=true]`), await box('.diagram')]
  expect(match.top > diagram.top && match.bottom < diagram.bottom).toBe(true)
  expect(await page.locator(row('restarted')).count()).toBe(1)
})

test('two cases with one title are two tests, and Enter opens the first match of the index', async () => {
  await page.goto(await writePage('cases', { a: () => noisy({ test: 'f_0' }), b: () => noisy({ test: 'f_1' }) }))
  expect(await texts('.entry .badge')).toEqual([])

  await press('/', 'n', 'Enter')
  expect(await page.textContent('.diagram')).toContain('never shipped')
})

test('at 1440 px, ten agents have whole names in their heads, and readable rows', async () => {
  await page.setViewportSize({ width: 1440, height: 900 })
  onTestFinished(() => page.setViewportSize({ width: 1300, height: 900 }))
  await page.goto(await writePage('wide', { crowded }))
  await press('Home')

  const cut = (all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)
  expect(await page.$$eval('.head', cut)).toEqual([])
  const { right } = await box('.diagram')
  const tags = await page.$$eval('.label b', (all) => all.map((each) => each.getBoundingClientRect().right))
  expect(Math.max(...tags)).toBeLessThan(right)
})
