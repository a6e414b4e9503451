import type { EventInit } from '../../events/types.ts'

/** A piece of a message, as both hosts log it. */
export interface Part {
  text?: string
  thought?: boolean
  functionCall?: { id: string; name: string; args?: unknown }
  functionResponse?: { id: string; name: string; response?: { output?: unknown; error?: unknown } }
}

export function textOfParts(parts: readonly Part[]): string {
  return parts.flatMap(({ text, thought }) => (thought ? [] : (text ?? []))).join('')
}

/** The tool calls and results among the parts. */
export function toolEvents(parts: readonly Part[]): Extract<EventInit, { callId: string }>[] {
  return parts.flatMap(({ functionCall: call, functionResponse: result }): Extract<EventInit, { callId: string }>[] => {
    if (call) return [{ type: 'tool.call', name: call.name, args: call.args ?? {}, callId: call.id }]
    if (!result) return []
    const { id: callId, name, response = {} } = result
    const value = response.output ?? response.error ?? response
    const text = typeof value === 'string' ? value : JSON.stringify(value)
    return [{ type: 'tool.result', name, text, isError: response.error !== undefined, callId }]
  })
}
