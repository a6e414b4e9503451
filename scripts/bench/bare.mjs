// dsh without agent-troupe: the baseline, written the usual way, and the floor.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { startMockLlm } from 'agent-troupe/mock-llm'
// From the build, because it has Node preload a file that lies beside it.
import { tuneNode } from '../../dist/src/hosts/node-tuning.js'
import { shareModuleLinks } from '../../src/hosts/dsh/module-links.ts'
import { buildOverlay } from '../../src/hosts/dsh/overlay.ts'
import { dshProgram } from '../../src/hosts/dsh/program.ts'
import { locate } from '../../src/hosts/program.ts'
import { proxyEnv } from '../../src/sandbox/env.ts'
import { INTERCOM, playFlow, scripts } from './script.mjs'

const POLL_MS = 100

/** Staggered boots, stock rows, a fresh home, and polling for readiness and for the log. */
export function runBaseline() {
  return inHome(async (home, boot) => {
    const agents = {}
    const mocks = []
    for (const [name, script] of Object.entries(scripts)) {
      const llm = await startMockLlm({ script })
      mocks.push(llm)
      let running
      const start = async (resume) => {
        running = boot(name, { profile: 'stock', resume, env: { DEEPSEEK_BASE_URL: llm.url } })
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
      await playFlow({ ...agents, expectText: (agent, pattern) => poll(() => pattern.test(log(agent).join())) })
    } finally {
      await Promise.all(mocks.map((llm) => llm.close()))
    }
  })
}

/** Only the flow's boots, with our rows, flags, variables and caches: `rounds` lists those that start together. */
export function runFloor(profile, rounds) {
  return inHome(async (home, boot) => {
    const tuning = await tuneNode({ eager: true })
    // No request goes to this proxy. Setting one makes Node load its proxy code, as it does under a troupe.
    const options = { profile, env: { ...proxyEnv('http://127.0.0.1:9'), ...tuning.env }, nodeArgs: tuning.args }
    shareModuleLinks(home, locate(dshProgram).path)
    return timeBoots(rounds, (name) => boot(name, options))
  })
}

/** The same boots with our rows alone: no flags, variables or caches of ours. */
export function runPlainBoots(profile, rounds) {
  return inHome((_home, boot) => timeBoots(rounds, (name) => boot(name, { profile })))
}

async function timeBoots(rounds, boot) {
  const started = performance.now()
  for (const names of rounds) await Promise.all(names.map((name) => boot(name).ready))
  return performance.now() - started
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

function bootDsh(home, name, { profile, resume = false, env, nodeArgs = [] }) {
  const dir = join(home, '.dsh/profiles', name)
  const overlay = buildOverlay(home, [{ file: INTERCOM }], { profile })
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
    [...nodeArgs, locate(dshProgram).path, '--profile', name, '--patch', join(dir, 'overlay.json')],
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
  running.ready = once(child, 'message', { signal: AbortSignal.timeout(60_000) }).then(() => {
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
