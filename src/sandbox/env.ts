import { dirname, join } from 'node:path'
import { AGENT_MARKER, HOME_MARKER } from '../process/reaper.ts'

/** Variables to set. `undefined` leaves one out. */
export type Env = Readonly<Record<string, string | undefined>>

/** A child's whole environment: the base, then each layer over it. The markers that the reaper looks for always win. */
export function buildEnv(home: string, agent: string, ...layers: readonly (Env | undefined)[]): Record<string, string> {
  const merged: Env = Object.assign(baseEnv(home), ...layers, { [HOME_MARKER]: home, [AGENT_MARKER]: agent })
  return Object.fromEntries(Object.entries(merged).filter((entry): entry is [string, string] => entry[1] !== undefined))
}

function baseEnv(home: string): Env {
  const tmp = join(home, 'tmp')
  return {
    HOME: home,
    TMPDIR: tmp,
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_CACHE_HOME: join(home, '.cache'),
    XDG_DATA_HOME: join(home, '.local', 'share'),
    XDG_STATE_HOME: join(home, '.local', 'state'),
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    NO_COLOR: '1',
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`,
    ...(process.platform === 'win32' && windowsEnv(home, tmp)),
  }
}

function windowsEnv(home: string, tmp: string): Env {
  const { SystemRoot = 'C:\\Windows', ComSpec, PATHEXT } = process.env
  const system = join(SystemRoot, 'System32')
  return {
    SystemRoot,
    ComSpec,
    PATHEXT,
    USERPROFILE: home,
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
    TEMP: tmp,
    TMP: tmp,
    PATH: [dirname(process.execPath), system, SystemRoot, join(system, 'WindowsPowerShell', 'v1.0')].join(';'),
  }
}
