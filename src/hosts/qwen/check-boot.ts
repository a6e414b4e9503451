import type { OpenedSession } from '../acp/launch.ts'
import type { Boot, FamilyParts } from '../gemini-family/member.ts'
import { refuseFailedServers } from '../kit/mcp/index.ts'
import { qwenParts } from './parts.ts'

interface Server {
  name: string
  status: string
  extensionName?: string
}

/** Qwen Code would run on without an extension, or an extension's MCP server, that failed to load. */
export async function checkBoot(session: OpenedSession, boot: Boot): Promise<FamilyParts> {
  if (boot.extensions.length > 0) await checkExtensions(session, boot)
  return qwenParts(session, boot)
}

async function checkExtensions({ request }: OpenedSession, { extensions }: Boot): Promise<void> {
  const loaded = (await request('qwen/status/workspace/extensions')) as { extensions: { name: string }[] }
  const missing = extensions.find(({ name }) => !loaded.extensions.some((each) => each.name === name))
  if (missing)
    throw new Error(`Qwen Code did not load the extension in ${missing.path}. Check its qwen-extension.json.`)
  const { servers } = (await request('qwen/status/workspace/mcp')) as { servers: Server[] }
  const failed = servers.filter(({ status, extensionName }) => extensionName && status === 'error')
  refuseFailedServers(failed.map(({ name, extensionName }) => `${name}, of the extension ${extensionName}`))
}
