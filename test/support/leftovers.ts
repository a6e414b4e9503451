import { existsSync, rmSync } from 'node:fs'
import { connect } from 'node:net'
import { isAlive } from './alive.ts'

/** What a nested run says it has started (see fixtures/nested/litter.ts). What is left of it ends with the test. */
export function litterOf(run, onTestFinished) {
  let litter = { home: '', processes: {} }
  onTestFinished(() => {
    run.kill('SIGKILL')
    for (const { pid } of Object.values(litter.processes)) if (isAlive(pid)) process.kill(pid, 'SIGKILL')
    if (litter.home) rmSync(litter.home, { recursive: true, force: true })
  })
  let output = ''
  return new Promise((resolve, reject) => {
    run.stdout.on('data', (chunk) => {
      output += chunk
      const [, json] = /^LITTER (.*)\r?\n/m.exec(output) ?? []
      if (!json) return
      litter = JSON.parse(json)
      resolve(litter)
    })
    run.then(({ stderr }) => reject(new Error(`It ended before it had started everything:\n${output}${stderr}`)))
  })
}

/** The processes, listening sockets and folder that are still there, in words. */
export async function leftovers({ home, processes }) {
  const left = existsSync(home) ? ['the home'] : []
  for (const [name, { pid, port }] of Object.entries(processes)) {
    if (isAlive(pid)) left.push(name)
    else if (port && (await isListening(port))) left.push(`the socket of ${name}`)
  }
  return left
}

function isListening(port) {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.destroy())))
    socket.on('error', () => resolve(false))
  })
}
