import { execa } from 'execa'
import { expect, test } from 'vitest'

test("starting a mock does not load Node's fetch client, and closing it lets the process exit", async () => {
  const code = `
    const { startMockLlm } = await import(${JSON.stringify(new URL('./index.ts', import.meta.url))})
    await (await startMockLlm()).close()
    console.log(process.moduleLoadList.join())`
  const { stdout } = await execa(process.execPath, ['--input-type=module', '--eval', code])
  expect(stdout).toContain('_http_server')
  expect(stdout).not.toContain('undici')
})
