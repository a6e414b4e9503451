// The names that the docs' examples take from the text around them. The package's functions need no line here.
type Agent = import('agent-troupe').Agent
type KnownFinding = import('agent-troupe/explore').KnownFinding
type Messages = import('agent-troupe').Messages
type OperationInput = import('agent-troupe/explore').OperationInput
type System = import('agent-troupe/explore').System

declare const afterAll: typeof import('vitest').afterAll
declare const afterEach: typeof import('vitest').afterEach
declare const beforeAll: typeof import('vitest').beforeAll

declare const troupe: import('agent-troupe').Troupe
declare const host: import('agent-troupe').Host
declare const agent: Agent
declare const worker: Agent
declare const planner: import('agent-troupe').Agent<import('agent-troupe/dsh').DshApi>
declare const broker: import('agent-troupe').Helper
declare const live: import('agent-troupe').LiveOptions
declare const messages: Messages
declare const system: System
declare const tui: import('agent-troupe/terminal').Terminal
declare const page: import('playwright-core').Page

declare const orchestrator: import('agent-troupe').Host
declare const subagents: string
declare function query(request: { prompt: string; options: object }): AsyncIterable<unknown>

declare const server: URL
declare const crew: URL
declare const bug: string
declare const bin: string
declare const url: string
declare const INTERCOM: string
declare const BUNDLE_ROW: object
declare function brokerCommand(troupe: import('agent-troupe').Troupe, agent: Agent): Promise<string>
declare function runMyAgent(options?: object): Promise<string>
