import { createTroupe } from 'agent-troupe'
import { dsh } from 'agent-troupe/dsh'
import { expect } from 'agent-troupe/vitest'
import { copyIntercom } from '../install/intercom.ts'
import { test } from './browser.ts'

const THROW = "throw new Error('the panel broke');"
const after = (place) => (code) => code.replace(place, `$& ${THROW}`)

// The page itself would only go blank or lack the panel, and a locator would time out.
test.for([
  ['as it loads', (code) => THROW + code],
  ['as it starts', after('apply({ slots }) {')],
  ['as it renders', after('function Panel() {')],
])('a panel script that throws %s fails the test with the cause', async ([, edit], { page, onTestFinished }) => {
  // Not the fixture's troupe, whose failure would be this test's.
  const troupe = await createTroupe()
  onTestFinished(() => troupe.close().catch(() => {}))
  const plugins = [`link:${copyIntercom(troupe, { files: { 'lib/client.js': edit } })}`]
  const { agent } = await troupe.spawn({ agent: { host: dsh({ mode: 'web', plugins }), script: [] } })

  await expect(agent.api.open(page)).rejects.toThrow(/The browser half of troupe-intercom failed.*the panel broke/s)
})

test.for([
  ['whose file is missing', { './client': './lib/gone.js' }, /troupe-intercom.*lib.gone\.js.*"files"/s],
  [
    'that is not exported',
    { './client': undefined },
    /troupe-intercom declares dsh\.client but exports no "\.\/client"/,
  ],
  ['whose package.json is not exported', { './package.json': undefined }, /troupe-intercom.*"\.\/package\.json"/s],
])('a browser half %s fails the spawn with the cause', async ([, exports, cause], { troupe }) => {
  const plugins = [`link:${copyIntercom(troupe, { manifest: (json) => Object.assign(json.exports, exports) })}`]

  await expect(troupe.spawn({ agent: { host: dsh({ mode: 'web', plugins }), script: [] } })).rejects.toThrow(cause)
})
