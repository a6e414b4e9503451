const LONGEST = 63

/** Qwen Code's name for an MCP tool. One that providers would refuse is cleaned, cut, and ended with its FNV-1a hash. */
export function mcpTool(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`
  const clean = name.replace(/[^\w-]/g, '_')
  if (clean === name && name.length <= LONGEST) return name
  const hash = name.split('').reduce((sum, char) => Math.imul(sum ^ char.charCodeAt(0), 0x1000193), 0x811c9dc5) >>> 0
  const ending = `_${hash.toString(36).padStart(7, '0')}`
  return clean.slice(0, LONGEST - ending.length) + ending
}
