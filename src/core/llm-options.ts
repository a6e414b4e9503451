import { copyMembers } from '../base/members.ts'
import type { Host } from './host.ts'

const HOST_LLM_OPTIONS = ['sideRequest', 'sideReplies', 'sessionOf', 'ignoreMessage', 'ignoreText']

export function hostLlmOptions({ llm = {} }: Host): Host['llm'] {
  return copyMembers(llm, [...Object.keys(llm), ...HOST_LLM_OPTIONS])
}
