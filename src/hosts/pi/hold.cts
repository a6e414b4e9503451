// For a restart that is booted ahead of time. pi opens its session before it loads any extension, so this loads only
// pi's modules, and then holds the process until the adapter writes the session's id to stdin.
const fs: typeof import('node:fs') = require('node:fs')

const { TROUPE_PI_MODULES: modules, TROUPE_PI_HELD: notice } = process.env
// Node runs this again in each worker thread, which must find neither variable.
delete process.env.TROUPE_PI_MODULES
delete process.env.TROUPE_PI_HELD
process.execArgv = process.execArgv.filter((argument) => argument !== `--require=${__filename}`)

if (modules) {
  if (fs.existsSync(modules)) require(modules)
  fs.writeSync(1, `${notice}\n`)
  // pi's modules open stdin as a stream. A read that finds nothing would then fail, and not wait.
  const { _handle: stdin } = process.stdin as unknown as { _handle: { setBlocking(isBlocking: boolean): void } }
  stdin.setBlocking(true)
  process.argv.splice(2, 0, '--session-id', readLine())
  stdin.setBlocking(false)
}

// A byte at a time, because what follows the line is for pi.
function readLine(): string {
  const bytes: number[] = []
  for (const byte = Buffer.alloc(1); ; bytes.push(byte[0] as number)) {
    if (fs.readSync(0, byte) === 0) process.exit(1)
    if (byte[0] === 10) return Buffer.from(bytes).toString()
  }
}
