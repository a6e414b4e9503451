import type { FormatName, ProviderName } from '../../core/live-options.ts'

export { PROVIDER_NAMES } from '../../../mock-llm/internal.ts'

export interface Provider {
  /** The usual variables for its key. */
  keys: readonly string[]
  /** The base URL of each format that it speaks, as that format's SDK takes it. Its own format comes first. */
  urls: Partial<Record<FormatName, string>>
  /** Ids that can only be its own models. */
  models?: RegExp
  /** Its word for the greatest effort, where that is not the format's. */
  extreme?: string
  /** It takes the key as a bearer token in every format. */
  needsBearer?: boolean
}

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    keys: ['OPENAI_API_KEY'],
    urls: { 'openai-responses': 'https://api.openai.com/v1', 'openai-chat': 'https://api.openai.com/v1' },
    models: /^(gpt-|o\d)[^/]*$/,
  },
  anthropic: {
    keys: ['ANTHROPIC_API_KEY'],
    urls: { 'anthropic-messages': 'https://api.anthropic.com', 'openai-chat': 'https://api.anthropic.com/v1' },
    models: /^claude-[^/]*$/,
  },
  deepseek: {
    keys: ['DEEPSEEK_API_KEY'],
    urls: {
      'openai-chat': 'https://api.deepseek.com',
      'openai-responses': 'https://api.deepseek.com',
      'anthropic-messages': 'https://api.deepseek.com/anthropic',
    },
    models: /^deepseek-[^/]*$/,
    extreme: 'max',
  },
  google: {
    keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    urls: {
      gemini: 'https://generativelanguage.googleapis.com',
      'openai-chat': 'https://generativelanguage.googleapis.com/v1beta/openai',
    },
    models: /^gemini-[^/]*$/,
    extreme: 'high',
  },
  openrouter: {
    keys: ['OPENROUTER_API_KEY'],
    needsBearer: true,
    urls: {
      'openai-chat': 'https://openrouter.ai/api/v1',
      'openai-responses': 'https://openrouter.ai/api/v1',
      'anthropic-messages': 'https://openrouter.ai/api',
    },
  },
}
