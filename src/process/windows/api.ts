// Calls Windows through koffi. Structures are Buffers, which have the same layout on x64 and arm64.
import { createRequire } from 'node:module'

type Call = (...args: (number | bigint | Buffer | null)[]) => number

interface Koffi {
  load(library: string): { func(name: string, result: string, parameters: string[]): Call }
}

/** Each function's library, result and parameters. A handle or an address is a `size_t`. */
const FUNCTIONS = {
  AssignProcessToJobObject: 'kernel32 int size_t size_t',
  CloseHandle: 'kernel32 int size_t',
  CreateJobObjectW: 'kernel32 size_t void* void*',
  NtQueryInformationProcess: 'ntdll int size_t int void* uint32 void*',
  NtQuerySystemInformation: 'ntdll int int void* uint32 void*',
  OpenProcess: 'kernel32 size_t uint32 int uint32',
  QueryInformationJobObject: 'kernel32 int size_t int void* uint32 void*',
  ReadProcessMemory: 'kernel32 int size_t size_t void* size_t void*',
  SetInformationJobObject: 'kernel32 int size_t int void* uint32',
}

type Api = Record<keyof typeof FUNCTIONS, Call>

let loaded: Api | undefined

/** It is loaded at the first call, since the addon is only installed on Windows. */
export function api(): Api {
  if (loaded) return loaded
  const koffi = loadKoffi()
  const calls = Object.entries(FUNCTIONS).map(([name, signature]) => {
    const [library, result = '', ...parameters] = signature.split(' ')
    return [name, koffi.load(`${library}.dll`).func(name, result, parameters)]
  })
  loaded = Object.fromEntries(calls) as Api
  return loaded
}

function loadKoffi(): Koffi {
  const name = `@koromix/koffi-win32-${process.arch}`
  try {
    return createRequire(import.meta.url)(name)
  } catch (cause) {
    throw new Error(`On Windows, agent-troupe needs ${name}. Install it again with its optional dependencies.`, {
      cause,
    })
  }
}

/** Gives nothing if the process has ended, or is not ours to open. */
export function withProcess<T>(pid: number, access: number, use: (handle: number) => T): T | undefined {
  const handle = api().OpenProcess(access, 0, pid)
  if (!handle) return undefined
  try {
    return use(handle)
  } finally {
    api().CloseHandle(handle)
  }
}
