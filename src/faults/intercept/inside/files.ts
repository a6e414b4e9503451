// A crash happens inside the plugin's own call, so it leaves only what a real one could: a file that is replaced by a
// rename stays whole.
import fs from 'node:fs'
import { resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { matches } from './protocol.ts'
import { realFs, type Self } from './self.ts'
import { afterFs, beforeCall, beforeFs, type Loose } from './wrap.ts'

const WAIT_FOR_KILL_MS = 10_000
const OPENS_TO_CHANGE = /^[wa](?!.*x)|\+/

export function interceptFiles(self: Self): void {
  const opened = new Map<number, string>()
  const pathOf = (target: Loose): string | undefined => {
    if (self.instructions.crashes.length === 0) return undefined
    const fd = typeof target === 'number' ? target : target?.fd
    return fd === undefined ? toPath(target) : opened.get(fd)
  }
  const beforeChange = (target: unknown): void => {
    const file = pathOf(target)
    if (file && realFs.existsSync(file)) crashIfArmed(self, 'stale', file, () => {})
  }
  const beforeWrite = (target: Loose, data: unknown, options?: Loose): void => {
    const file = pathOf(target)
    if (!file) return
    crashIfArmed(self, 'torn', file, () =>
      realFs.writeFileSync(target?.fd ?? target, firstHalf(data, options), options),
    )
    beforeChange(target)
  }
  const append = (options: Loose): object => ({
    flag: 'a',
    ...(typeof options === 'string' ? { encoding: options } : options),
  })
  const optionsOf = (given: unknown): unknown => (typeof given === 'function' ? undefined : given)

  beforeFs(fs, 'writeFile', ([target, data, options]) => beforeWrite(target, data, optionsOf(options)))
  beforeFs(fs, 'appendFile', ([target, data, options]) => beforeWrite(target, data, append(optionsOf(options))))
  for (const name of ['write', 'writev']) beforeFs(fs, name, ([fd, data]) => beforeWrite(fd, data))
  for (const name of ['unlink', 'rm', 'rmdir', 'truncate']) beforeFs(fs, name, ([target]) => beforeChange(target))
  beforeFs(fs, 'rename', ([, to]) => beforeChange(to))
  beforeFs(
    fs,
    'open',
    ([target, flags]) => typeof flags === 'string' && OPENS_TO_CHANGE.test(flags) && beforeChange(target),
  )
  beforeFs(fs, 'close', ([fd]) => opened.delete(fd))
  afterFs(fs, 'open', (result, [target]) => {
    const fd = result.fd ?? result
    opened.set(fd, toPath(target) as string)
    if (typeof result === 'number') return
    for (const name of ['write', 'writev', 'writeFile', 'appendFile'])
      beforeCall(result, name, ([data]) => beforeWrite(fd, data))
    beforeCall(result, 'close', () => opened.delete(fd))
  })
}

function crashIfArmed(self: Self, leave: 'torn' | 'stale', file: string, damage: () => void): void {
  const { crashes, home } = self.instructions
  if (!file.startsWith(home + sep) || file.startsWith(self.dir + sep)) return
  const own = self.helper ?? self.agent
  const inHome = file.slice(home.length + 1)
  const crash = crashes.find(
    (each) => each.target === own && each.leave === leave && matches(inHome, each.file) && self.claim(each.id),
  )
  if (!crash) return
  try {
    damage()
  } finally {
    self.report({ type: 'struck', id: crash.id, pid: process.pid, file: inHome })
    // The troupe kills the process, so that it knows the exit for one that the test asked for.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAIT_FOR_KILL_MS)
    process.kill(process.pid, 'SIGKILL')
  }
}

function firstHalf(data: Loose, options: Loose): Buffer {
  const encoding = typeof options === 'string' ? options : options?.encoding
  const toBytes = (part: Loose): Buffer =>
    ArrayBuffer.isView(part)
      ? Buffer.from(part.buffer, part.byteOffset, part.byteLength)
      : Buffer.from(typeof part === 'string' ? part : '', encoding)
  const bytes = Buffer.concat((Array.isArray(data) ? data : [data]).map(toBytes))
  return bytes.subarray(0, bytes.length >> 1)
}

function toPath(target: unknown): string | undefined {
  if (target instanceof URL) return target.protocol === 'file:' ? fileURLToPath(target) : undefined
  return typeof target === 'string' || Buffer.isBuffer(target) ? resolve(String(target)) : undefined
}
