// The test's turn on the plain host: its own command line for one prompt, in a new home, against a mock.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { startMockLlm } from 'agent-troupe/mock-llm'
import { execa } from 'execa'
import { proxyEnv } from '../../src/sandbox/env.ts'
import { writeFiles } from '../../src/sandbox/files.ts'
import { startRefusingProxy } from '../../src/sandbox/proxy.ts'
import { turnIn } from './one-test.mjs'

const name = process.env.BENCH_HOST
const { host, plainCommand, needsProxy } = (await import(`../../e2e/fidelity/hosts/${name}.ts`)).default
const bin = host.locate().path
// As in the test.
const MORE_ARGS = name === 'codex' ? ['--sandbox=danger-full-access'] : []

export async function plainTurn() {
  // Not in TMPDIR, which may be too long for a socket's path.
  const home = realpathSync(mkdtempSync('/tmp/plain-home-'))
  const cwd = join(home, 'project')
  const turn = turnIn(cwd, 1)
  const llm = await startMockLlm({ script: turn.script })
  const proxy = needsProxy ? await startRefusingProxy(() => {}) : undefined
  try {
    const { command, env, files = {} } = plainCommand({ bin, home, url: llm.url, hasPlugin: false })
    await Promise.all([writeFiles(cwd, turn.files), writeFiles(home, files)])
    mkdirSync(join(home, 'tmp'))
    const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`
    await execa(command[0], [...command.slice(1), ...MORE_ARGS, turn.prompt], {
      cwd,
      env: { HOME: home, TMPDIR: join(home, 'tmp'), PWD: cwd, PATH, ...(proxy && proxyEnv(proxy.url)), ...env },
      extendEnv: false,
      stdin: 'ignore',
      timeout: 120_000,
    })
    turn.check(llm.requests.at(-1)?.toolResults[0])
  } finally {
    await Promise.all([llm.close(), proxy?.close()])
    rmSync(home, { recursive: true, force: true, maxRetries: 3 })
  }
}
