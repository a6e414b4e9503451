import {
  appendFileSync,
  existsSync,
  type FSWatcher,
  mkdirSync,
  readFileSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Env } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { shellQuote } from '../../workers/shim-server.ts'

const windows = process.platform === 'win32'
const STUBS_VARIABLE = 'TROUPE_HOST_STUBS'
// A login shell gets these from the system's profile.
const LOGIN_FOLDERS = windows ? [] : ['/usr/local/bin', '/opt/homebrew/bin']
const SUFFIXES = windows ? ['.exe', '.cmd'] : ['']
const RECORD = /^launch\t([^\t]*)\t([^\t]*)\t([^\t]*)\t(.*?)\r?$/gm

export interface StubLaunch {
  agent: string
  command: string
  cwd: string
  args: string[]
}

/** Scripts that hide the hosts on an agent's PATH. Each notes its launch in a file, and fails as a missing command does. */
export class HostStubs {
  readonly #home: string
  readonly #dir: string
  readonly #log: string
  readonly #onLaunch: (launch: StubLaunch) => void
  #read = 0
  #watcher?: FSWatcher

  constructor(home: string, onLaunch: (launch: StubLaunch) => void) {
    this.#home = home
    this.#dir = join(home, '.troupe', '.hosts')
    this.#log = join(this.#dir, '.launches')
    this.#onLaunch = onLaunch
    // A process that is kept from an earlier test has its stubs already.
    if (existsSync(this.#log)) this.#watch()
  }

  /** The variables that hide those of the commands which the machine has. Fakes in the scratch home stay in front. */
  cover({ PATH = '' }: Env, agent: string, commands: readonly string[]): Env | undefined {
    const bin = join(this.#dir, agent)
    const folders = PATH.split(delimiter).filter((folder) => folder !== '' && folder !== bin)
    const outside = folders.filter((folder) => !isInside(this.#home, folder))
    const isInstalled = (command: string): boolean =>
      [...outside, ...LOGIN_FOLDERS].some((folder) =>
        SUFFIXES.some((suffix) => existsSync(join(folder, command + suffix))),
      )
    const installed = commands.filter(isInstalled)
    if (installed.length === 0) return undefined
    mkdirSync(bin, { recursive: true })
    if (!existsSync(this.#log)) this.#setUp()
    for (const command of installed) this.#writeStub(bin, agent, command)
    folders.splice(outside[0] ? folders.indexOf(outside[0]) : folders.length, 0, bin)
    return { PATH: folders.join(delimiter), [STUBS_VARIABLE]: bin }
  }

  readLaunches(): void {
    if (!this.#watcher || !existsSync(this.#log)) return
    const text = readFileSync(this.#log).subarray(this.#read)
    this.#read += text.length
    for (const [, agent = '', command = '', cwd = '', args = ''] of text.toString().matchAll(RECORD))
      this.#onLaunch({ agent, command, cwd, args: args.split(windows ? ' ' : '\t').filter(Boolean) })
  }

  close(): void {
    this.#watcher?.close()
  }

  #setUp(): void {
    writeFileSync(this.#log, '')
    for (const profile of windows ? [] : ['.profile', '.zprofile'])
      appendFileSync(join(this.#home, profile), `\nPATH="\${${STUBS_VARIABLE}:+$${STUBS_VARIABLE}:}$PATH"\n`)
    this.#watch()
  }

  #watch(): void {
    this.#read = statSync(this.#log).size
    this.#watcher = watch(this.#log, { persistent: false }, () => this.readLaunches()).on('error', () => {})
  }

  #writeStub(bin: string, agent: string, command: string): void {
    const message = `agent-troupe: ${command} is not installed: the test has no worker for it.`
    const record = `launch\t${agent}\t${command}\t`
    const script = windows
      ? `@echo off\r\n>>"%~dp0..\\.launches" echo ${record}%CD%\t%*\r\n>&2 echo ${message}\r\nexit /b 127\r\n`
      : `#!/bin/sh\nIFS='\t'\nprintf '%s\\n' ${shellQuote(record)}"$PWD\t$*" >>${shellQuote(this.#log)}\necho '${message}' >&2\nexit 127\n`
    const file = join(bin, windows ? `${command}.cmd` : command)
    if (!existsSync(file)) writeFileSync(file, script, { mode: 0o755 })
  }
}
