import { expect, test } from 'vitest'
import { describeHome } from './home.ts'

test("the machine's settings files are replaced, unless a worker's caller names its own", () => {
  const context = { dir: '/home/agent', proxyUrl: 'http://127.0.0.1:1', env: { SYSTEM_DEFAULTS: '/home/callers.json' } }
  const member = {
    program: { name: 'gemini' },
    homeVariable: 'GEMINI_CLI_HOME',
    systemVariables: ['SYSTEM_SETTINGS', 'SYSTEM_DEFAULTS'],
    configFolder: '.gemini',
    env: () => ({}),
  }

  expect(describeHome({ ...context, mcp: { gateway: { relayUrls: () => [] } } }, member, {}).env).toMatchObject({
    SYSTEM_SETTINGS: expect.stringMatching(/^.home.agent./),
    SYSTEM_DEFAULTS: '/home/callers.json',
  })
})
