// A preload, since dsh starts all its rows at once, and an MCP client's row may come before our plugin.
import { hidePreloadArg } from '../../base/preload-arg.ts'
import { relayFetches, relaySpawns } from '../kit/mcp/inside.ts'

hidePreloadArg(import.meta.filename)
relaySpawns((stack) => stack.includes('StdioClientTransport') && stack.includes('dsh-mcp-client'))
relayFetches((stack) => stack.includes('StreamableHTTPClientTransport'))
