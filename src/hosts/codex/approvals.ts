import type { Message } from './server.ts'

export interface Approval {
  tool: string
  answer(allowed: boolean): object
}

const verdict = (allowed: boolean): string => (allowed ? 'accept' : 'decline')

/** Reads a request of Codex's as a permission ask, if it is one. */
export function toApproval({ method, params }: Message): Approval | undefined {
  switch (method) {
    case 'item/commandExecution/requestApproval':
      return { tool: 'exec_command', answer: (allowed) => ({ decision: verdict(allowed) }) }
    case 'item/fileChange/requestApproval':
      return { tool: 'apply_patch', answer: (allowed) => ({ decision: verdict(allowed) }) }
    case 'item/permissions/requestApproval':
      return {
        tool: 'request_permissions',
        answer: (allowed) => ({ permissions: allowed ? params.permissions : {}, scope: 'turn' }),
      }
    case 'mcpServer/elicitation/request':
      return {
        tool: `${toolPrefix(params.serverName ?? '')}${params._meta?.tool_name ?? ''}`,
        answer: (allowed) => ({ action: verdict(allowed), content: allowed ? {} : null }),
      }
    default:
      return undefined
  }
}

/** What the model sees before the name of a server's tool. */
export function toolPrefix(server: string): string {
  return `mcp__${server.replaceAll(/\W/g, '_')}__`
}
