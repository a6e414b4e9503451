// The same plugin and tool calls under the plain host and under a troupe.
//
// The plain run starts the pinned host by its own command line in a scratch home, with a mock model but none of our
// adapter, flags, caches or proxy. The troupe's run has a long TMPDIR, and on Linux is repeated without namespaces.
// In both, the model calls the host's built-in tools on text and on a picture, and then the plugin in fixtures/fidelity/.
// That is an MCP server on the hosts whose plugins have no code of their own.
//
// The plain run has to give the known right results, and the troupe's run has to equal it: in the plugin's report, the
// results and pictures that the model saw, a written file and the number of requests.
//
// Only a host's own offline settings keep the plain run off the network, so tools that download something, such as
// opencode's `grep`, are left out. Gemini CLI and Qwen Code send usage statistics by default, so their plain run is a
// `command()` behind a troupe's proxy. The suite does not run on Windows.
//
// `pnpm bench:hosts` times the same plain commands, without the plugin.
import { networkInterfaces } from 'node:os'
import { expect, inject, test, vi } from 'vitest'
import { runInTroupe, runPlain, runPlainBehindProxy } from './runs.ts'

const hasIpv6 = Object.values(networkInterfaces()).some((list) => list.some(({ address }) => address === '::1'))
const addresses = [
  ...['127.0.0.1', 'localhost', 'LOCALHOST', '127.1', '0.0.0.0'],
  // Other systems give the loopback interface only one IPv4 address.
  ...(process.platform === 'linux' ? ['127.0.0.2'] : []),
  ...(hasIpv6 ? ['[::1]', '[0:0:0:0:0:0:0:1]', '[::ffff:127.0.0.1]'] : []),
]

const inherited = { execArgv: expect.any(Array), compileCache: null }
const WORKING_PLUGIN = {
  thread: inherited,
  threadWithOwnEnv: inherited,
  fork: inherited,
  nativeAddon: 'answer',
  webAssembly: 42,
  sqlite: 42,
  gitWhereMarked: 'no error',
  gitCommitAndClone: 'Begin',
  unixSocket: 'pong',
  ...Object.fromEntries(addresses.map((address) => [address, ['pong /fetch', 'pong /http']])),
}

test.for(inject('hosts'))(
  '%s and its plugin work in a troupe as they do alone',
  { timeout: 180_000 },
  async (name, { signal }) => {
    const setup = (await import(`./hosts/${name}.ts`)).default
    const calls = [...setup.builtInCalls, { name: setup.pluginTool, args: { addresses }, result: /checks done/ }]

    const plain = await (setup.needsProxy ? runPlainBehindProxy : runPlain)(setup, calls, signal)

    // Two runs that fail alike would be equal too, so first make sure that everything works under the plain host.
    expect(plain, 'under the plain host').toEqual({
      plugin: WORKING_PLUGIN,
      toolResults: calls.map(({ result }) => expect.stringMatching(result)),
      pictureKilobytes: [expect.toSatisfy((size) => size > 10)],
      writtenFile: 'bread and butter\n',
      requests: calls.length + 1,
    })
    expect(await runInTroupe(setup, calls), 'in a troupe').toEqual(plain)
    if (process.platform !== 'linux') return
    vi.stubEnv('TROUPE_NO_NAMESPACES', '1')
    const inFallback = await runInTroupe(setup, calls).finally(() => vi.unstubAllEnvs())
    expect(inFallback, 'in a troupe that is confined without namespaces').toEqual(plain)
  },
)
