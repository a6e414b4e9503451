import type { WireFormat } from './format.ts'
import { openAiChat } from './openai-chat/index.ts'

/** The first format that accepts a request serves it. */
export const formats: readonly WireFormat[] = [openAiChat]

/** Words the errors for requests that no format accepts. */
export const fallbackFormat: WireFormat = openAiChat
