/** A skill, a command, a subagent, a hook or an MCP server that a host has loaded. */
export interface LoadedPart {
  /** As its author wrote it, without what the host puts before it. A hook has the name of its event. */
  name: string
  /** The name of the plugin that ships it. */
  plugin?: string
  description?: string
  /** Where it is declared, if that is known. */
  file?: string
}

export interface LoadedHook extends LoadedPart {
  matcher?: string
  command?: string
}

/** What a host has loaded, apart from what it has built in. */
export interface Loaded {
  skills: LoadedPart[]
  commands: LoadedPart[]
  subagents: LoadedPart[]
  hooks: LoadedHook[]
  mcpServers: LoadedPart[]
}
