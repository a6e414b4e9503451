import type { AgentContext } from '../../core/host.ts'
import type { Version } from './program.ts'

/** The config that selects one of opencode's own providers, with the agent's server as its address. */
export function realModelConfig({ model, llmUrl }: AgentContext, version: Version): object {
  if (!model?.provider) return {}
  const { provider, id } = model
  const settings = { baseURL: `${llmUrl}/v1`, apiKey: 'troupe-mock-key' }
  // The entry adds a model that is newer than the catalogue. v1 would drop one that the catalogue calls deprecated.
  const models = { [id]: version === 1 ? { status: 'active' } : {} }
  return {
    model: `${provider}/${id}`,
    ...(version === 1
      ? { enabled_providers: [provider], provider: { [provider]: { options: settings, models } } }
      : { providers: { [provider]: { settings, models } } }),
  }
}
