// Confinement on macOS. `sandbox-exec` applies a profile and then becomes the program, which so keeps its pid.
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'

const SANDBOX_EXEC = '/usr/bin/sandbox-exec'
const PROOF_MS = 20_000
/** These would run a command for their caller, with all the user's rights. */
const SERVICE_SOCKETS = ['/(docker|containerd|podman)[^/]*[.]sock$', '/podman/[^/]*[.]sock$', '/tmux-[0-9]+/[^/]+$']

const PROOF = `const [inside, outside, port] = process.argv.slice(1)
require('fs').writeFileSync(inside, '')
try { require('fs').writeFileSync(outside, '') } catch {}
require('net').connect(port, '127.0.0.1', () => process.exit())`

export interface SeatbeltRules {
  /** Real paths. */
  writable: readonly string[]
  online?: boolean
}

/** What goes before a command line to confine it. */
export function seatbeltPrefix({ writable, online }: SeatbeltRules, program = SANDBOX_EXEC): [string, ...string[]] {
  // The paths are parameters, so that no character in one can change the profile.
  const folders = writable.map((_, index) => `(subpath (param "FOLDER_${index}"))`)
  // In a profile, the last rule that matches wins.
  const profile = [
    '(version 1)',
    '(allow default)',
    '(deny file-write*)',
    `(allow file-write* ${folders.join(' ')})`,
    '(allow file-write* (regex #"^/dev/(null|zero|ptmx|dtracehelper|tty.*|fd/.*)$"))',
    // The stubs of git and python3 in /usr/bin cache here where the real programs are.
    '(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/T/xcrun_db"))',
    // `ps` is setuid, which a sandboxed process may not run.
    '(allow process-exec (literal "/bin/ps") (with no-sandbox))',
    ...(online
      ? []
      : [
          '(deny network-outbound (remote ip "*:*"))',
          '(allow network-outbound (remote ip "localhost:*"))',
          '(deny network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))',
        ]),
    ...SERVICE_SOCKETS.map((pattern) => `(deny network-outbound (remote unix-socket (path-regex #"${pattern}")))`),
    ...folders.map((folder) => `(allow network-outbound (remote unix-socket ${folder}))`),
  ]
  return [program, ...writable.flatMap((path, index) => ['-D', `FOLDER_${index}=${path}`]), '-p', profile.join('\n')]
}

/** Tries the profile out, since Apple neither documents nor promises it. Resolves with what is wrong, if anything is. */
export async function findSeatbeltFault(program = SANDBOX_EXEC): Promise<string | undefined> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'seatbelt-')))
  const [allowed, outside] = [join(dir, 'allowed'), join(dir, 'outside')]
  const server = createServer((socket) => socket.on('error', () => {}).end())
  try {
    mkdirSync(allowed)
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const port = String((server.address() as AddressInfo).port)
    const [, ...prefix] = seatbeltPrefix({ writable: [allowed] }, program)
    const args = [...prefix, process.execPath, '-e', PROOF, join(allowed, 'inside'), outside, port]
    await promisify(execFile)(program, args, { env: {}, timeout: PROOF_MS })
    if (!existsSync(join(allowed, 'inside'))) return 'it did not run the program'
    return existsSync(outside) ? 'a write outside the allowed folder succeeded' : undefined
  } catch (error) {
    const { stderr = '', code } = error as { stderr?: string; code?: unknown }
    return /^(\w*Error|sandbox-exec):.*/m.exec(stderr)?.[0] ?? `it failed with ${code}`
  } finally {
    server.close()
    rmSync(dir, { recursive: true, force: true })
  }
}
