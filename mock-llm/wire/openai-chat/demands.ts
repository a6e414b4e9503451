import type { LlmRequest } from '../../conversation/request.ts'
import type { Demands } from '../format.ts'
import type { Json } from '../live.ts'

/** For both of OpenAI's formats. Chat Completions nests what Responses has at the top. */
export function demandsOf({ params }: LlmRequest): Demands {
  const { tool_choice, function_call, functions, parallel_tool_calls, response_format, text, stop, modalities }: Json =
    params
  const choice = tool_choice ?? function_call
  const allowed = choice?.type === 'allowed_tools' ? (choice.allowed_tools ?? choice) : undefined
  const name = nameOf(choice)
  return {
    call: choice === 'required' || allowed?.mode === 'required' || name !== undefined,
    oneCall: parallel_tool_calls === false || Boolean(functions),
    names: Array.isArray(allowed?.tools) ? allowed.tools.map(nameOf) : name && [name],
    json: /^json/.test((response_format ?? text?.format)?.type),
    stops: [stop].flat(),
    media: [modalities].flat().includes('audio') ? 'audio' : undefined,
  }
}

function nameOf(tool: Json): Json {
  return (tool?.function ?? tool?.custom ?? tool)?.name
}
