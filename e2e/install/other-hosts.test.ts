import { opencode } from 'agent-troupe/opencode'
import { gitRepository, pack } from 'agent-troupe/packaging'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from '../hosts/selection.ts'
import { brokerCommand, copyIntercom, INTERCOM } from './intercom.ts'

const ENTRIES = {
  tarball: async (troupe) => (await pack(troupe, INTERCOM)).path,
  git: async (troupe) => `${await gitRepository(troupe, INTERCOM, { include: ['lib'] })}#main`,
  link: async () => `link:${INTERCOM}`,
}

for (const [name, create, kinds] of [
  ['opencode-v1', (plugins) => opencode({ version: 1, plugins }), ['tarball', 'git', 'link']],
  ['opencode-v2', (plugins) => opencode({ version: 2, plugins }), ['git', 'link']],
  ['pi', (plugins) => pi({ plugins }), ['tarball', 'git', 'link']],
]) {
  describe.runIf(isSelected(name))(name, () => {
    test.for(kinds)('loads the copy that a %s entry gives it', async (kind, { troupe }) => {
      const { agent } = await troupe.spawn({ agent: { host: create([await ENTRIES[kind](troupe)]), script: [] } })

      expect(await brokerCommand(troupe, agent)).toContain(kind === 'link' ? INTERCOM : troupe.home)
    })
  })
}

test.runIf(isSelected('opencode-v2'))('opencode v2 says that it takes no tarball', async ({ troupe }) => {
  const host = opencode({ version: 2, plugins: [await ENTRIES.tarball(troupe)] })

  await expect(troupe.spawn({ agent: { host, script: [] } })).rejects.toThrow(/installs no tarball.*Use a git URL/s)
})

test.runIf(isSelected('pi'))(
  'on pi, an extension that is missing from the tarball fails the spawn',
  async ({ troupe }) => {
    const manifest = (json) => Object.assign(json, { files: ['skills'] })
    const host = pi({ plugins: [(await pack(troupe, copyIntercom(troupe, { manifest }))).path] })

    await expect(troupe.spawn({ agent: { host, script: [] } })).rejects.toThrow(
      'names ./lib/pi.js, which the package lacks',
    )
  },
)

test.runIf(isSelected('pi'))('on pi, so does one that is missing from a linked folder', async ({ troupe }) => {
  const manifest = (json) => Object.assign(json.pi, { extensions: ['./lib/gone.js'] })
  const host = pi({ plugins: [`link:${copyIntercom(troupe, { manifest })}`] })

  await expect(troupe.spawn({ agent: { host, script: [] } })).rejects.toThrow('names ./lib/gone.js')
})
