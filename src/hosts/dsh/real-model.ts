import { pathToFileURL } from 'node:url'
import { ownFile } from '../../base/own-file.ts'
import type { AgentContext } from '../../core/host.ts'
import type { OverlayRow } from './overlay.ts'

/** The rows that select a provider's model, with the agent's server as its address. */
export function realModelRows({ model, llmUrl }: AgentContext): OverlayRow[] {
  if (!model?.provider) return []
  const select = (provider: string): OverlayRow => ({
    id: 'agent-default-model',
    config: { provider, model: model.id },
  })
  if (model.provider === 'deepseek') return [select('deepseek-official')]

  // The variable holds a dummy key, whatever the provider.
  const route = { baseURL: llmUrl, apiKeyEnv: 'DEEPSEEK_API_KEY', models: [{ id: model.id }] }
  const labels = pathToFileURL(ownFile('./label-plugin', import.meta.url)).href
  return [
    select(model.provider),
    { id: 'llm-pi-ai', disabled: false, config: { providers: { [model.provider]: route } } },
    { insert: [{ id: 'troupe-labels', name: labels, config: { llmUrl } }] },
  ]
}
