import { dsh } from 'agent-troupe/dsh'
import { text } from 'agent-troupe/mock-llm'
import { pack } from 'agent-troupe/packaging'
import { expect } from 'agent-troupe/vitest'
import { INTERCOM } from '../install/intercom.ts'
import { test } from './browser.ts'

async function spawnPair(troupe) {
  // #region spawn
  const plugins = [(await pack(troupe, INTERCOM)).path]
  const agents = await troupe.spawn({
    planner: { host: dsh({ mode: 'web', plugins }), script: [] },
    worker: { host: dsh({ profile: 'minimal', plugins }), script: [text('on it')] },
  })
  // #endregion
  for (const agent of Object.values(agents)) await agent.callTool('intercom', { action: 'name', alias: agent.name })
  return agents
}

// dsh answers 200 with its page to any path that it does not know, so a status alone proves nothing.
test('the web server has the browser half and the routes', async ({ troupe }) => {
  const { planner, worker } = await spawnPair(troupe)
  const url = await planner.api.url()
  const get = async (path) => (await fetch(url + path)).text()
  const send = async (body, headers = {}) => {
    const response = await fetch(`${url}/intercom/send`, { method: 'POST', headers, body: JSON.stringify(body) })
    return [response.status, await response.json()]
  }

  const half = (await planner.api.bootGraph()).find(({ id }) => id === 'troupe-intercom')
  expect(await get('/')).toContain(`"url":"${half.url}"`)
  expect(await get(half.url)).toMatch(/__ModuleLoader__\.load\(\{\s+id: "troupe-intercom"/)
  expect(JSON.parse(await get('/intercom/roster')).agents).toEqual([
    { alias: 'planner', sessionId: planner.session, local: true },
    { alias: 'worker', sessionId: worker.session, local: false },
  ])

  const mail = { from: 'planner', to: 'worker', message: 'over HTTP' }
  const notLocal = [400, { error: expect.stringContaining('is not local') }]
  expect(await send({ ...mail, from: 'worker', to: 'planner' })).toEqual(notLocal)
  expect(await send({ ...mail, from: 'nobody' })).toEqual(notLocal)
  expect(await send(mail, { origin: 'https://elsewhere.invalid' })).toEqual(notLocal)
  expect(await send({ ...mail, message: '' })).toEqual([400, { error: expect.stringContaining('"message"') }])
  expect(await send(mail)).toEqual([200, { text: 'Message sent to worker' }])

  await expect(worker).toHaveEvent({ type: 'message.assistant', text: 'on it' })
  expect((await worker.sessionLog()).filter(({ source }) => source === 'intercom')).toMatchObject([
    { type: 'message.user', text: `Message from planner (${planner.session}): over HTTP` },
  ])
})

test('a message typed into the panel reaches the worker, and stays text', async ({ troupe, page }) => {
  const { planner, worker } = await spawnPair(troupe)

  // #region panel
  await planner.api.open(page)
  const panel = page.getByRole('form', { name: 'Intercom' })
  await panel.getByLabel('To', { exact: true }).selectOption({ label: 'worker' })
  await panel.getByLabel('Message').fill('<b>build</b> the parser')
  await panel.getByRole('button', { name: 'Send' }).click()

  await expect(worker).toHaveEvent({ type: 'message.user', source: 'intercom', text: /<b>build<\/b> the parser/ })
  // #endregion
  const status = panel.getByRole('status').filter({ hasText: 'sent' })
  expect(await status.textContent()).toBe('Message sent to worker: <b>build</b> the parser')
})
