import { anthropic } from './anthropic/index.ts'
import type { WireFormat } from './format.ts'
import { gemini } from './gemini/index.ts'
import { openAiChat } from './openai-chat/index.ts'
import { openAiResponses } from './openai-responses/index.ts'

/** The first format that accepts a request serves it. */
export const formats: readonly WireFormat[] = [openAiChat, openAiResponses, anthropic, gemini]

/** Answers the requests that no format accepts or recognises. */
export const fallbackFormat: WireFormat = openAiChat
