import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, test } from 'vitest'

test('a worker that has work pending ends when its channel to Vitest closes', async () => {
  const code = `(await import('${new URL('./orphan.ts', import.meta.url)}')).dieWithVitest()
    setTimeout(() => {}, 10_000)
    process.send('ready')`
  const worker = spawn(process.execPath, ['--input-type=module', '-e', code], { stdio: ['ignore', 'ignore', 2, 'ipc'] })
  await once(worker, 'message')

  worker.disconnect()

  const [exitCode] = await once(worker, 'exit')
  expect(exitCode).toBe(process.platform === 'win32' ? 1 : null)
})
