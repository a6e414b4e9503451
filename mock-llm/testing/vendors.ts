import Anthropic from '@anthropic-ai/sdk'
import { GoogleGenAI } from '@google/genai'
import type { MockLlmOptions, Script } from '../index.ts'
import { type Harness, setUp } from './client.ts'

export interface Vendors extends Harness {
  claude: Anthropic
  gemini: GoogleGenAI['models']
}

/** A mock with each vendor's own client pointed at it. `client` is OpenAI's. */
export async function setUpVendors(script: Script, options?: MockLlmOptions): Promise<Vendors> {
  const harness = await setUp(script, options)
  const { url } = harness.llm
  return {
    ...harness,
    claude: new Anthropic({ baseURL: url, apiKey: 'k', authToken: null, maxRetries: 0 }),
    gemini: new GoogleGenAI({ apiKey: 'k', vertexai: false, httpOptions: { baseUrl: url } }).models,
  }
}

const messages = [{ role: 'user' as const, content: 'Go' }]

/** The least that each API takes. */
export const ASK = {
  chat: { model: 'm', messages },
  responses: { model: 'm', input: 'Go' },
  claude: { model: 'm', max_tokens: 64, messages },
  gemini: { model: 'm', contents: 'Go' },
}
