import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { formats } from '../../../mock-llm/internal.ts'
import { writeAtomically } from '../../base/files.ts'
import { messageOf } from '../../base/values.ts'
import { cacheDir } from '../../hosts/install/program.ts'
import { type Destination, providerOf, resolveEndpoint } from '../live/endpoint.ts'
import { requestProvider } from '../live/http.ts'
import { hideKey } from '../live/key.ts'

export interface ModelList {
  version: 1
  fetchedAt: string
  models: string[]
}

/** The provider's model ids. It is asked only if there is no cached list, or for a refresh. */
export async function listModels(destination: Destination, refresh = false): Promise<ModelList> {
  const source = JSON.stringify([providerOf(destination), process.env.TROUPE_LIVE_BASE_URL || destination.baseUrl])
  const file = join(cacheDir(), 'models', `${createHash('sha256').update(source).digest('hex').slice(0, 16)}.json`)
  const cached = refresh ? undefined : readCache(file)
  if (cached) return cached
  const list: ModelList = { version: 1, fetchedAt: new Date().toISOString(), models: await fetchModels(destination) }
  writeAtomically(file, JSON.stringify(list))
  return list
}

function readCache(file: string): ModelList | undefined {
  try {
    const list = JSON.parse(readFileSync(file, 'utf8'))
    return list.version === 1 && Array.isArray(list.models) ? list : undefined
  } catch {
    return undefined
  }
}

async function fetchModels(destination: Destination): Promise<string[]> {
  const { url, format, headers, key } = resolveEndpoint(destination)
  const query = formats.find(({ name }) => name === format)?.api?.allModels ?? ''
  try {
    const options = { headers, signal: AbortSignal.timeout(30_000) }
    const response = await requestProvider(new URL(`${url}/models${query}`), options)
    const body = hideKey(await response.text(), key)
    if (!response.ok) throw new Error(`HTTP ${response.status} ${JSON.stringify(body.slice(0, 200))}`)
    const { data, models } = JSON.parse(body) as Record<string, { id?: string; name?: string }[] | undefined>
    const ids = (data ?? models ?? []).flatMap(({ id, name }) => id ?? name?.replace(/^models\//, '') ?? [])
    if (ids.length === 0) throw new Error('The answer names none.')
    return ids.map(String).sort()
  } catch (error) {
    throw new Error(`Could not list the models at ${url}: ${hideKey(messageOf((error as Error).cause ?? error), key)}`)
  }
}
