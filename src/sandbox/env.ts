import { existsSync } from 'node:fs'
import { delimiter, dirname, join, parse } from 'node:path'
import { AGENT_MARKER, HOME_MARKER } from '../process/reaper.ts'
import { NO_PHONING_HOME } from './quiet-tools.ts'

/** Variables to set. `undefined` leaves one out. */
export type Env = Readonly<Record<string, string | undefined>>

// With `[::1]` in this list, Python's httpx cannot create a client. One that needs the brackets goes through the proxy.
const LOOPBACK = '127.0.0.1,localhost,::1'

/** A child's whole environment: the base, then each layer over it. No layer can change the markers that clean-up uses. */
export function buildEnv(home: string, agent: string, ...layers: readonly (Env | undefined)[]): Record<string, string> {
  const merged: Env = Object.assign(baseEnv(home), ...layers.map(withBothSpellings), {
    [HOME_MARKER]: home,
    [AGENT_MARKER]: agent,
  })
  return Object.fromEntries(Object.entries(merged).filter((entry): entry is [string, string] => entry[1] !== undefined))
}

/** Sends HTTP to a proxy, except for the usual loopback addresses. Node's clients also need NODE_USE_ENV_PROXY. */
export function proxyEnv(url: string): Env {
  return {
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    ALL_PROXY: url,
    NO_PROXY: LOOPBACK,
    NODE_USE_ENV_PROXY: '1',
    // Node 22 would otherwise warn, in every process, that this is experimental.
    ...(process.versions.node.startsWith('22.') && { NODE_OPTIONS: '--disable-warning=UNDICI-EHPA' }),
  }
}

/** The named variables of this process. One that is not set is left out. */
export function ownEnv(names: readonly string[]): Env {
  return Object.fromEntries(names.filter((name) => name in process.env).map((name) => [name, process.env[name]]))
}

// Some programs prefer HTTP_PROXY and others http_proxy, so a layer that sets one spelling sets both.
function withBothSpellings(layer: Env = {}): Env {
  const spellings = Object.entries(layer)
    .filter(([name]) => /^(https?|all|no)_proxy$/i.test(name))
    .flatMap(([name, value]) => [name.toUpperCase(), name.toLowerCase()].map((spelling) => [spelling, value]))
  return { ...Object.fromEntries(spellings), ...layer }
}

function baseEnv(home: string): Env {
  const tmp = join(home, 'tmp')
  return {
    HOME: home,
    TMPDIR: tmp,
    // These find a running server of the user's by their uid, and not by their home.
    TMUX_TMPDIR: tmp,
    SCREENDIR: join(home, '.screen'),
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_CACHE_HOME: join(home, '.cache'),
    XDG_DATA_HOME: join(home, '.local', 'share'),
    XDG_STATE_HOME: join(home, '.local', 'state'),
    GIT_CEILING_DIRECTORIES: dirname(home),
    GIT_CONFIG_NOSYSTEM: '1',
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    NO_COLOR: '1',
    ...NO_PHONING_HOME,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`,
    ...(process.platform === 'win32' && windowsEnv(home, tmp)),
  }
}

function windowsEnv(home: string, tmp: string): Env {
  const { SystemRoot = 'C:\\Windows', ComSpec, PATHEXT, ProgramFiles, PATH = '' } = process.env
  // Unix has git among the system's programs. Here it has a folder of its own.
  const git = PATH.split(delimiter).find((dir) => ['git.exe', 'git.cmd'].some((name) => existsSync(join(dir, name))))
  const drive = parse(home).root.slice(0, -1)
  const system = join(SystemRoot, 'System32')
  return {
    SystemRoot,
    ComSpec,
    PATHEXT,
    // Hosts look for Git's bash there.
    ProgramFiles,
    USERPROFILE: home,
    HOMEDRIVE: drive,
    HOMEPATH: home.slice(drive.length),
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
    TEMP: tmp,
    TMP: tmp,
    PATH: [dirname(process.execPath), system, SystemRoot, join(system, 'WindowsPowerShell', 'v1.0'), git ?? []]
      .flat()
      .join(';'),
  }
}
