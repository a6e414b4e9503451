import { anthropic } from './anthropic.ts'
import type { Driver } from './driver.ts'
import { google } from './google.ts'
import { openAiChat, openAiResponses } from './openai.ts'
import { vercel } from './vercel.ts'

/** Every client, streaming and not. */
export const clients: (Driver & { stream: boolean })[] = [
  openAiChat,
  openAiResponses,
  anthropic,
  google,
  ...vercel,
].flatMap((driver) => [true, false].map((stream) => ({ ...driver, stream })))
