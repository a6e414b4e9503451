// dsh without agent-troupe: the baseline, written the usual way.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { startMockLlm } from 'agent-troupe/mock-llm'
import { buildOverlay } from '../../src/hosts/dsh/overlay.ts'
import { dshProgram } from '../../src/hosts/dsh/program.ts'
import { locate } from '../../src/hosts/install/program.ts'
import { INTERCOM } from './script.mjs'

const POLL_MS = 100

/** Staggered boots, stock rows, a fresh home, and polling for readiness and for the log. */
export function runBaseline({ scripts, play }) {
  return inHome(async (home, boot) => {
    const agents = {}
    const mocks = []
    for (const [name, script] of Object.entries(scripts)) {
      const llm = await startMockLlm({ script })
      mocks.push(llm)
      let running
      const start = async (resume) => {
        running = boot(name, { resume, env: { DEEPSEEK_BASE_URL: llm.url } })
        await poll(() => running.isReady)
      }
      const call = async (message) => running.child.send(message) && (await once(running.child, 'message'))[0]
      await start(false)
      agents[name] = {
        name,
        callTool: (name, args) => call({ name, args }),
        prompt: (prompt) => call({ prompt }),
        stop: () => running.child.kill() && once(running.child, 'exit'),
        restart: () => start(true),
      }
    }
    const log = ({ name }) =>
      globSync(join(home, '.dsh/sessions/*', name, 'session.jsonl')).map((file) => readFileSync(file, 'utf8'))
    try {
      await play({ ...agents, expectText: (agent, pattern) => poll(() => pattern.test(log(agent).join())) })
    } finally {
      await Promise.all(mocks.map((llm) => llm.close()))
    }
  })
}

async function inHome(use) {
  const home = mkdtempSync(join(tmpdir(), 'troupe-bench-'))
  const children = []
  try {
    return await use(home, (name, options) => {
      const running = bootDsh(home, name, options)
      children.push(running.child)
      return running
    })
  } finally {
    await Promise.all(children.map((child) => child.kill() && once(child, 'exit')))
    rmSync(home, { recursive: true, maxRetries: 3 })
  }
}

function bootDsh(home, name, { resume, env }) {
  const dir = join(home, '.dsh/profiles', name)
  const overlay = buildOverlay(home, [{ file: INTERCOM }], { profile: 'stock' })
  const own = overlay.at(-1).insert.at(-1)
  Object.assign(own, {
    name: import.meta.resolve('./bare-plugin.mjs'),
    config: { ...own.config, session: name, resume },
  })
  mkdirSync(dir, { recursive: true })
  writeFileSync(
    join(dir, 'package.json'),
    JSON.stringify({ dsh: { profile: { bundles: ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-headless'] } } }),
  )
  writeFileSync(join(dir, 'overlay.json'), JSON.stringify(overlay))
  const child = spawn(
    process.execPath,
    [locate(dshProgram).path, '--profile', name, '--patch', join(dir, 'overlay.json')],
    {
      cwd: dir,
      // The broker leaves by itself, soon after its last client.
      env: {
        HOME: home,
        TMPDIR: home,
        DSH_HOME: join(home, '.dsh'),
        DEEPSEEK_API_KEY: 'key',
        INTERCOM_IDLE_MS: '300',
        ...env,
      },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    },
  )
  const running = { child, isReady: false }
  child.once('message', () => {
    running.isReady = true
  })
  return running
}

async function poll(check) {
  for (let waited = 0; !check(); waited += POLL_MS) {
    if (waited > 60_000) throw new Error(`Gave up on ${check}`)
    await setTimeout(POLL_MS)
  }
}
