import { vi } from 'vitest'
import { failureOf, host, toy } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'
import { attachTui, startTerminal } from './index.ts'
import { MENU, runCode } from './testing/program.ts'

// #region menu
test('the menu takes a choice', async ({ troupe }) => {
  const menu = await startTerminal(troupe, { command: './testing/menu.js' })
  await menu.waitForText('> Tea')

  await menu.press('ArrowDown', 'Enter')

  await menu.waitForText('You chose')
  expect(menu.screen()).toMatchInlineSnapshot(`"You chose Coffee"`)
})
// #endregion

test('the program hears of a resize, and text can be waited away', async ({ troupe }) => {
  const menu = await startTerminal(troupe, { command: MENU, args: ['--size'], cols: 40 })
  await menu.waitForText('40,30')
  const gone = menu.waitForNoText('40,30')

  await menu.resize({ rows: 10 })

  expect(await gone).not.toContain('40,30')
  await menu.waitForText('40,10')
})

test("input follows the program's modes, and its questions are answered", async ({ troupe }) => {
  const terminal = await runCode(
    troupe,
    String.raw`let all = ''
    process.stdin.on('data', (data) => console.log(JSON.stringify(all += data).replaceAll('\\u001b', '^')))
    process.stdout.write('\x1b[?1h\x1b[?2004h\x1b[6n')`,
  )
  await terminal.waitForText('^[1;1R')

  await terminal.press('ArrowUp')
  await terminal.paste('a\nb')
  await terminal.type('é\n')

  await terminal.waitForText(String.raw`"^[1;1R^OA^[200~a\rb^[201~é\r"`)
})

test('the last words of a program that floods and exits are on the screen', async ({ troupe }) => {
  const args = ['-c', 'seq 200000; exit 4']
  const terminal = await startTerminal(troupe, { command: 'sh', args, allowExit: true })

  expect(await terminal.waitForExit()).toEqual({ code: 4, signal: null })
  expect(await terminal.waitForText('200000')).toMatch(/199999\n200000$/)
  await expect(terminal.type('x')).rejects.toThrow('sh could not take type("x")\nIt exited with code 4.')
  await expect(terminal.waitForNoText('x')).rejects.toThrow('It exited with code 4.')
})

test('a long paste arrives whole, and one that is never read does not hang the test', async ({ troupe }) => {
  const args = ['-c', 'stty raw -echo; echo go; head -c 200000 | wc -c; sleep 100']
  const terminal = await startTerminal(troupe, { command: 'sh', args })
  await terminal.waitForText('go')

  await terminal.paste('é'.repeat(100_000))
  await terminal.waitForText('200000')

  const unread = terminal.paste('x'.repeat(200_000))
  await terminal.close()
  await expect(unread).rejects.toThrow(/could not take paste.*It was closed/s)
})

test("it gets the sandbox's environment and none of the test's", async ({ troupe, onTestFinished }) => {
  vi.stubEnv('OF_THE_TEST', 'leaked')
  onTestFinished(() => void vi.unstubAllEnvs())
  const args = ['-c', 'echo "$HOME|$TERM|$OF_THE_TEST|$GIVEN|$HTTPS_PROXY|"']
  const terminal = await startTerminal(troupe, {
    command: 'sh',
    args,
    env: { GIVEN: 'yes' },
    allowExit: true,
    cols: 300,
  })

  await terminal.waitForText(`${troupe.home}|xterm-256color||yes|http://127.0.0.1:`)
})

test('a wait that fails shows the screen', async ({ troupe }) => {
  const menu = await startTerminal(troupe, { command: MENU })
  await menu.waitForText('Coffee')

  expect((await failureOf(menu.waitForText(/Milk/, { timeout: 1 }))).message).toMatchInlineSnapshot(`
    "menu.js never showed /Milk/
    It timed out after 1 ms.

    Screen:         ┌ menu.js, 100x30
                    │Pick one
                    │> Tea
                    │  Coffee"
  `)
  await expect(menu.waitForNoText('Tea', { timeout: 1 })).rejects.toThrow("menu.js kept showing 'Tea'")
})

test('mistakes are named', async ({ troupe }) => {
  const { agent } = await troupe.spawn({ agent: { host } })
  const menu = await startTerminal(troupe, { command: MENU })
  const start = (options) => startTerminal(troupe, options)

  await expect(attachTui(agent)).rejects.toThrow('toy has no terminal UI that can attach')
  await expect(attachTui(troupe)).rejects.toThrow('takes an agent')
  await expect(attachTui(agent, { width: 1 })).rejects.toThrow("no option 'width'")
  await expect(startTerminal(agent, { command: 'sh' })).rejects.toThrow('takes a troupe')
  await expect(start({})).rejects.toThrow('needs a command')
  await expect(start()).rejects.toThrow('expected an object of options')
  await expect(start({ command: 'no-such-program' })).rejects.toThrow(/no command 'no-such-program'.*set PATH/s)
  await expect(start({ command: 'sh', cwd: 'nowhere' })).rejects.toThrow("'cwd' must be a folder that exists")
  await expect(menu.resize({ cols: 0 })).rejects.toThrow("'cols' must be a whole number")
  await expect(menu.press()).rejects.toThrow('one or more keys')
  await expect(menu.type(7)).rejects.toThrow('as a string, got 7')
  await expect(menu.waitForText('')).rejects.toThrow('not empty')
  await expect(menu.waitForText('Tea', 500)).rejects.toThrow('expected an object of options')
  await expect(menu.waitForExit()).rejects.toThrow('needs allowExit: true')
})

test("a TUI runs as its adapter says, in its agent's place, and again after a restart", async ({ troupe }) => {
  const args = ['-c', 'echo "$PWD $OURS $THEIRS ready"; read line']
  const tui = () => ({ command: '/bin/sh', args, env: { THEIRS: 'b' }, ready: 'ready' })
  const withTui = toy({ launch: async (context) => ({ ...(await host.launch(context)), tui }) })
  const { agent } = await troupe.spawn({ agent: { host: withTui, env: { OURS: 'a' } } })
  const first = await attachTui(agent, { cols: 300 })
  expect(first.screen()).toBe(`${agent.cwd} a b ready`)

  await agent.restart()

  await expect(first.waitForText('more')).rejects.toThrow("It was closed when agent's process ended.")
  expect((await attachTui(agent)).screen()).toContain('ready')
})
