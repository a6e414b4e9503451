// The build's entry points, under the names that surface/types.d.ts gives the released ones.
import type { Matchers } from 'vitest'

export * as mainEntry from 'agent-troupe'
export * as claudeCodeEntry from 'agent-troupe/claude-code'
export * as codexEntry from 'agent-troupe/codex'
export * as dshEntry from 'agent-troupe/dsh'
export * as evalsEntry from 'agent-troupe/evals'
export * as exploreEntry from 'agent-troupe/explore'
export * as mockLlmEntry from 'agent-troupe/mock-llm'
export * as opencodeEntry from 'agent-troupe/opencode'
export * as packagingEntry from 'agent-troupe/packaging'
export * as piEntry from 'agent-troupe/pi'
export * as scenarioEntry from 'agent-troupe/scenario'
export * as terminalEntry from 'agent-troupe/terminal'
export * as vitestEntry from 'agent-troupe/vitest'
export type TroupeMatchers = Matchers<void, unknown>
