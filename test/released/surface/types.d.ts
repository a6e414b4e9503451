// The declarations of version 0.1.0, as far as its entry points reach them. Never edit this file.
import type { TestAPI } from 'vitest'

export namespace mainEntry {
 export { FaultOptions, Helper, createTroupe, Agent, AgentOptions, Agents, Troupe, TroupeOptions, EventInit, EventPattern, EventType, TroupeEvent, CommandOptions, command, AgentContext, Connection, defineHost, Host, HostAdapter, LaunchContext, LiveOptions, Exit, WaitOptions, ToolResult, Turn, Messages }
}
export namespace claudeCodeEntry {
 export { claudeCode, HookGroup, McpServer, ClaudeCodeOptions, ClaudeCodeApi }
}
export namespace codexEntry {
 export { codex, HookGroup, McpServer, CodexOptions, CodexApi }
}
export namespace dshEntry {
 export { dsh, DshApi, DshOptions, DshNative }
}
export namespace evalsEntry {
 export { defineEval, matchTrajectory, Eval }
}
export namespace exploreEntry {
 export { explore, replay, checkGuarantees, Guarantee, Exploration, ExploreOptions, Finding, OperationInput, Step2 as Step, System }
}
export namespace mockLlmEntry {
 export { LlmMessage, LlmOutcome, LlmRequest, MockLlmEvent, MockLlmOptions, loadScript, mockLlmHandlers, MockLlmHandlers, disconnect, httpError, reasoning, repeat, reply, stall, text, toolCall, when, fault, gate, Answer, Gate, ReplyPart, Script, Step, MockLlm, startMockLlm }
}
export namespace opencodeEntry {
 export { opencode, OpencodeApi, OpencodeOptions }
}
export namespace packagingEntry {
 export { readTarball, Tarball, assertTarball, gitRepository, pack }
}
export namespace piEntry {
 export { pi, PiDialog, PiApi, PiOptions, PiNative }
}
export namespace scenarioEntry {
 export { defineScenario, Scenario, ScenarioContext }
}
export namespace terminalEntry {
 export { attachTui, Key, startTerminal, Terminal, TerminalOptions }
}
export namespace vitestEntry {
 export { test }
}
export type { TroupeMatchers }

interface FaultOptions extends WaitOptions {
    once?: EventPattern | Gate;
}
interface WaitOptions extends CallOptions {
    after?: TroupeEvent;
}
interface CallOptions {
    timeout?: number;
}
type TroupeEvent<T extends EventType = EventType> = {
    [K in T]: {
        type: K;
    } & EventFields[K] & Origin & Stamp;
}[T];
type EventType = keyof EventFields;
interface EventFields {
    'process.start': {
        pid: number;
        phase: number;
    };
    'process.exit': {
        code: number | null;
        signal: string | null;
        expected: boolean;
    };
    output: {
        stream: 'stdout' | 'stderr';
        text: string;
    };
    'turn.start': Record<never, never>;
    'turn.end': {
        status: TurnStatus;
        error?: string;
    };
    'message.user': {
        text: string;
        source: string;
        details?: Record<string, unknown>;
    };
    'message.assistant': {
        text: string;
    };
    'tool.call': {
        name: string;
        args: unknown;
        callId: string;
    };
    'tool.result': {
        name: string;
        text: string;
        isError: boolean;
        callId: string;
        details?: unknown;
    };
    'permission.ask': {
        id: string;
        tool: string;
        details?: unknown;
    };
    'permission.reply': {
        id: string;
        allowed: boolean;
    };
    'llm.request': {
        index: number;
        text: string;
        side?: string;
        request: LlmRequest;
    };
    'llm.response': {
        index: number;
    } & LlmOutcome;
    'network.refused': {
        method: string;
        address: string;
        url?: string;
        harmless: boolean;
    };
    fault: {
        kind: string;
        pids?: number[];
    };
    native: {
        name: string;
        data: unknown;
    };
    hook: {
        name: string;
        plugin: string;
        args: unknown[];
    };
    'scenario.mark': {
        name: string;
    };
    'scenario.end': {
        role: string;
        phase: number;
        status: 'passed' | 'failed';
        error?: string;
    };
}
type TurnStatus = 'completed' | 'failed' | 'interrupted';
interface LlmRequest {
    readonly index: number;
    readonly format: string;
    readonly path: string;
    readonly model: string;
    readonly stream: boolean;
    readonly system: string;
    readonly messages: readonly LlmMessage[];
    readonly tools: readonly LlmTool[];
    readonly params: Readonly<Record<string, unknown>>;
    readonly headers: Record<string, string>;
    readonly text: string;
    readonly toolResults: readonly LlmToolResult[];
    session?: string;
    side?: string;
    outcome?: LlmOutcome;
}
type LlmMessage = {
    readonly role: 'user' | 'system';
    readonly text: string;
    readonly attachments?: readonly unknown[];
} | {
    readonly role: 'assistant';
    readonly text: string;
    readonly reasoning?: string;
    readonly toolCalls?: readonly LlmToolCall[];
    readonly attachments?: readonly unknown[];
    readonly unknownId?: string;
} | LlmToolResult;
interface LlmToolCall {
    readonly id: string;
    readonly name: string;
    readonly args: unknown;
}
interface LlmToolResult {
    readonly role: 'tool';
    readonly text: string;
    readonly callId: string;
    readonly name: string;
    readonly isError?: true;
    readonly attachments?: readonly unknown[];
}
interface LlmTool {
    readonly name: string;
    readonly description: string;
    readonly parameters: unknown;
    readonly namespace?: string;
}
interface LlmOutcome {
    readonly status: 'replied' | 'error' | 'disconnected' | 'aborted' | 'closed' | 'unscripted' | 'rejected' | 'failed';
    readonly step?: string;
    readonly faults?: readonly string[];
    readonly httpStatus?: number;
    readonly text?: string;
    readonly reasoning?: string;
    readonly toolCalls?: readonly LlmToolCall[];
    readonly live?: LiveOutcome;
}
interface LiveOutcome {
    readonly reached: boolean;
    readonly model?: string;
    readonly usage?: LlmUsage;
    readonly cost?: number;
}
interface LlmUsage {
    readonly input: number;
    readonly output: number;
    readonly cacheRead?: number;
    readonly cacheWrite?: number;
    readonly cacheWriteHour?: number;
}
interface Origin {
    session?: string;
    raw?: unknown;
}
interface Stamp {
    agent: string;
    seq: number;
    time: number;
}
type EventPattern = {
    [T in EventType]: {
        type: T;
    } & FieldPatterns<TroupeEvent<T>>;
}[EventType] | ({
    type?: RegExp | Predicate<EventType>;
} & FieldPatterns<Origin & Stamp & {
    text: string;
    name: string;
}>) | ((event: TroupeEvent) => boolean);
type FieldPatterns<E> = {
    [K in Exclude<keyof E, 'type'>]?: ValuePattern<E[K]>;
};
type ValuePattern<V> = Predicate<V> | AsymmetricMatcher | (unknown extends V ? string | number | boolean | null | undefined | RegExp | readonly unknown[] | {
    [key: string]: ValuePattern<unknown>;
} : V extends string ? V | RegExp : V extends object ? {
    [K in keyof V]?: ValuePattern<V[K]>;
} : V);
type Predicate<V> = (value: unknown extends V ? any : V) => boolean;
interface AsymmetricMatcher {
    asymmetricMatch(value: unknown): boolean;
}
interface Gate {
    readonly type: 'gate';
    readonly step?: Answer;
    readonly arrived: Promise<LlmRequest>;
    release(): void;
}
type Answer = ReplyPart | ReplyStep | HttpErrorStep | FaultStep | StepFunction;
type ReplyPart = Content | Gate | DisconnectStep | StallStep;
type Content = TextStep | ReasoningStep | ToolCallStep;
interface TextStep {
    readonly type: 'text';
    readonly text: string;
}
interface ReasoningStep {
    readonly type: 'reasoning';
    readonly text: string;
}
interface ToolCallStep {
    readonly type: 'toolCall';
    readonly name: string;
    readonly args: object;
}
interface DisconnectStep {
    readonly type: 'disconnect';
    readonly options: DisconnectOptions;
}
interface DisconnectOptions {
    readonly afterChunks?: number;
}
interface StallStep {
    readonly type: 'stall';
}
interface ReplyStep {
    readonly type: 'reply';
    readonly parts: readonly ReplyPart[];
}
interface HttpErrorStep {
    readonly type: 'httpError';
    readonly status: number;
    readonly options: HttpErrorOptions;
}
interface HttpErrorOptions {
    readonly message?: string;
    readonly code?: string;
    readonly retryAfter?: number;
}
type FaultStep = SimpleFaultStep | RefusedStep | WrapperStep | MixStep;
interface SimpleFaultStep {
    readonly type: 'fault.contextOverflow' | 'fault.malformedJson' | 'fault.empty';
}
interface RefusedStep {
    readonly type: 'fault.refused';
    readonly options: RefusedOptions;
}
interface RefusedOptions {
    readonly ms?: number;
}
type WrapperStep = CutShortStep | ContentTypeStep | SlowStep;
interface CutShortStep {
    readonly type: 'fault.unterminated' | 'fault.length';
    readonly step?: Answer;
}
interface ContentTypeStep {
    readonly type: 'fault.contentType';
    readonly contentType: string;
    readonly step?: Answer;
}
interface SlowStep {
    readonly type: 'fault.slow';
    readonly options: SlowOptions;
    readonly step: Answer;
}
interface SlowOptions {
    readonly firstTokenMs?: number;
    readonly tokensPerSecond?: number;
}
interface MixStep {
    readonly type: 'fault.mix';
    readonly options: MixOptions;
    readonly choices: readonly (readonly [weight: number, step: Answer])[];
}
interface MixOptions {
    readonly seed: number;
}
type StepFunction = (request: LlmRequest) => Answer | Promise<Answer>;
interface Helper {
    readonly name: string;
    kill(options?: FaultOptions): Promise<void>;
    stop(options?: FaultOptions): Promise<void>;
    freeze(options?: FaultOptions): Promise<void>;
    thaw(options?: FaultOptions): Promise<void>;
}
declare function createTroupe(options?: TroupeOptions): Promise<Troupe>;
interface TroupeOptions {
    timeout?: number;
    bootTimeout?: number;
    baseDir?: string;
    messages?: Messages;
}
interface Messages {
    sent(call: Call): {
        key: string;
        kind?: MessageKind;
        to?: string;
        answers?: string;
    } | Nothing;
    delivered(event: Omit<TroupeEvent<'message.user'>, 'seq' | 'time'> | Omit<TroupeEvent<'tool.result'>, 'seq' | 'time'>): string | Nothing;
    roster?(result: Result): readonly string[] | Nothing;
}
type Call = Pick<TroupeEvent<'tool.call'>, 'agent' | 'name'> & {
    args: any;
};
type MessageKind = 'send' | 'ask' | 'reply';
type Nothing = false | null | undefined;
type Result = Pick<TroupeEvent<'tool.result'>, 'agent' | 'name' | 'text' | 'isError'> & {
    details?: any;
};
interface Troupe extends EventSource, AsyncDisposable {
    readonly home: string;
    spawn<Apis>(agents: {
        [Name in keyof Apis]: AgentOptions<Apis[Name]>;
    }): Promise<Agents<Apis>>;
    strays(): Promise<OwnedProcess[]>;
    helper(name: string, command?: string | RegExp): Helper;
    close(): Promise<void>;
}
interface EventSource {
    readonly events: readonly TroupeEvent[];
    waitFor<const P extends EventPattern>(pattern: P, options?: WaitOptions): Promise<EventOf<P>>;
}
type EventOf<P> = P extends {
    type: infer T extends EventType;
} ? TroupeEvent<T> : TroupeEvent;
interface AgentOptions<Api = unknown> {
    host: Host<Api>;
    script?: Script | string | URL;
    live?: LiveOptions;
    handlers?: MockLlmOptions['handlers'];
    scenario?: string | URL | ScenarioOptions;
    env?: Env;
    passEnv?: readonly string[];
    files?: Files;
    cwd?: string;
    permissions?: PermissionAnswer | ((ask: TroupeEvent<'permission.ask'>) => PermissionAnswer | undefined);
    after?: string | readonly string[];
    prebootRestarts?: number;
    allowUnscripted?: boolean;
    allowUnusedSteps?: boolean;
    allowExit?: boolean;
    allowRefusedNetwork?: boolean;
}
interface Host<Api = unknown> extends HostAdapter<Api> {
    isInstalled(): boolean;
}
interface HostAdapter<Api = unknown> {
    name: string;
    unsupported?: Partial<Record<Capability, string>>;
    staggered?: boolean;
    env?: Env;
    harmlessAddresses?: readonly (string | RegExp)[];
    llm?: Pick<MockLlmOptions, 'sideRequest' | 'sideReplies' | 'sessionOf' | 'ignoreMessage' | 'ignoreText'>;
    locate?(): unknown;
    launch(context: LaunchContext): Promise<Connection<Api>>;
    preboot?(context: LaunchContext): Promise<(session?: string) => Promise<Connection<Api>>>;
    explainBoot?(stderr: string): {
        cause: string;
        fix: string;
    } | undefined;
    readLog?(context: AgentContext, session: string): Promise<LoggedEvent[]>;
}
type Capability = 'prompt' | 'callTool' | 'interrupt' | 'restart' | 'sessionLog' | 'scenario' | 'permissions';
type Env = Readonly<Record<string, string | undefined>>;
interface MockLlmOptions {
    script?: Script | string | URL;
    handlers?: readonly MswHandler[];
    port?: number;
    name?: string;
    chunkSize?: number;
    allowUnscripted?: boolean;
    allowUnusedSteps?: boolean;
    sideRequest?: (request: LlmRequest) => string | undefined;
    sideReplies?: Record<string, string>;
    sessionOf?: (request: LlmRequest) => string | undefined;
    ignoreMessage?: (message: LlmMessage) => boolean;
    ignoreText?: RegExp;
    signal?: AbortSignal;
    onEvent?: (event: MockLlmEvent) => void;
}
type Script = readonly Step[];
type Step = Answer | WhenStep | RepeatStep;
interface WhenStep {
    readonly type: 'when';
    readonly match: Match;
    readonly steps: Script;
}
type Match = string | RegExp | MatchFields | ((request: LlmRequest) => boolean);
interface MatchFields {
    readonly text?: TextPattern;
    readonly toolResult?: TextPattern;
    readonly system?: TextPattern;
    readonly model?: TextPattern;
    readonly session?: TextPattern;
    readonly headers?: Readonly<Record<string, TextPattern>>;
    readonly side?: TextPattern;
}
type TextPattern = string | RegExp | ((value: string) => boolean);
interface RepeatStep {
    readonly type: 'repeat';
    readonly step: Answer;
    readonly options: RepeatOptions;
}
interface RepeatOptions {
    readonly times?: number;
    readonly optional?: boolean;
}
interface MswHandler {
    readonly kind: string;
    run(args: never): unknown;
}
type MockLlmEvent = {
    type: 'request';
    request: LlmRequest;
} | {
    type: 'response';
    request: LlmRequest;
    outcome: LlmOutcome;
} | {
    type: 'failure';
    error: Error;
};
interface LaunchContext extends AgentContext {
    session?: string;
    phase: number;
    signal: AbortSignal;
    spawn(command: string, args: readonly string[], options?: SpawnOptions): Promise<HostProcess>;
    emit(event: EventInit): void;
    subscribe(listener: (event: TroupeEvent) => void): void;
    fail(error: Error): void;
    defer(cleanup: () => void | Promise<void>): void;
}
interface AgentContext {
    name: string;
    home: string;
    dir: string;
    cwd: string;
    llmUrl: string;
    proxyUrl: string;
    resolve(path: string, what: string): string;
}
interface SpawnOptions {
    env?: Env;
    onStdoutLine?(line: string): boolean;
}
type HostProcess = Pick<Child, 'pid' | 'exited' | 'write' | 'closeStdin'>;
interface Child {
    pid: number;
    started: StartSpan;
    exited: Promise<Exit>;
    isAlive(): boolean;
    write(text: string): void;
    closeStdin(): void;
    signal(name: 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void;
    stop(graceMs: number, ask?: () => void): Promise<Exit>;
}
interface StartSpan {
    earliest: number;
    latest: number;
}
interface Exit {
    code: number | null;
    signal: string | null;
}
type EventInit = {
    [T in EventType]: {
        type: T;
    } & EventFields[T] & Origin;
}[EventType];
interface Connection<Api = unknown> {
    session: string;
    prompt?(text: string): Promise<void>;
    idle(sessions: 'main' | 'all'): Promise<void>;
    sync?(): Promise<void>;
    callTool?(name: string, args: unknown): Promise<ToolResult>;
    interrupt?(): Promise<void>;
    answerPermission?(id: string, allowed: boolean): Promise<void>;
    runScenario?: ScenarioRunner;
    api?: Api;
    bootingCalls?: readonly string[];
    tui?(): TuiCommand | Promise<TuiCommand>;
    askToStop?(): void;
}
interface ToolResult {
    text: string;
    isError: boolean;
    details?: unknown;
}
type ScenarioRunner = (request: ScenarioRequest, services: ScenarioServices, timeline: Timeline) => Promise<Verdict>;
interface ScenarioRequest {
    url: string;
    role: string;
    phase: number;
    timeout: number;
    agent: {
        name: string;
        session: string;
        cwd: string;
    };
}
interface ScenarioServices extends AgentCalls {
    mark(name: string): void;
}
interface AgentCalls {
    prompt(text: string, options?: CallOptions): Promise<Turn>;
    callTool(name: string, args?: unknown, options?: CallOptions): Promise<ToolResult>;
    idle(options?: CallOptions): Promise<void>;
    interrupt(options?: CallOptions): Promise<void>;
    sessionLog(session?: string): Promise<TroupeEvent[]>;
}
interface Turn {
    text: string;
    events: TroupeEvent[];
    status: Exclude<TurnStatus, 'failed'>;
}
declare class Timeline {
    #private;
    readonly events: TroupeEvent[];
    emit(agent: string, init: EventInit): TroupeEvent;
    add(event: TroupeEvent): void;
    of(agent?: string): TroupeEvent[];
    subscribe(listener: Listener): () => void;
    find(accept: (event: TroupeEvent) => boolean, { agent, after, signal }: {
        agent?: string;
        after?: number;
        signal: AbortSignal;
    }): Promise<TroupeEvent>;
    since(seq: number, agent?: string): readonly TroupeEvent[];
    get head(): number;
}
type Listener = (event: TroupeEvent) => void;
type Verdict = {
    passed: true;
} | {
    passed: false;
    error: Error;
};
interface TuiCommand {
    command: string;
    args: readonly string[];
    env?: Env;
    ready: string | RegExp;
}
type LoggedEvent = EventInit & {
    time: number;
};
interface LiveOptions {
    model: string;
    provider?: ProviderName;
    baseUrl?: string;
    apiKeyEnv?: string;
    effort?: Effort;
    params?: Readonly<Record<string, unknown>>;
    prices?: Prices;
    budget?: number;
    record?: string | URL;
    retries?: number;
}
type ProviderName = 'openai' | 'anthropic' | 'deepseek' | 'google' | 'openrouter';
type Effort = (typeof EFFORTS)[number];
declare const EFFORTS: readonly ['low', 'medium', 'high', 'extreme'];
interface Prices {
    input: number;
    output: number;
    cacheRead?: number;
    cacheWrite?: number;
}
interface ScenarioOptions {
    path: string | URL;
    role?: string;
    timeout?: number;
    allowFailure?: boolean;
}
type Files = Readonly<Record<string, string | Uint8Array>>;
type PermissionAnswer = 'allow' | 'deny';
type Agents<Apis> = {
    [Name in keyof Apis]: Agent<Apis[Name]>;
};
interface Agent<Api = unknown> extends AgentCalls, EventSource {
    readonly name: string;
    readonly session: string;
    readonly cwd: string;
    readonly pid: number;
    readonly llm: MockLlm;
    readonly api: Api;
    answer(ask: TroupeEvent<'permission.ask'>, answer: PermissionAnswer): Promise<void>;
    stop(options?: FaultOptions): Promise<Exit>;
    kill(options?: FaultOptions): Promise<Exit>;
    restart(options?: FaultOptions): Promise<void>;
    freeze(options?: FaultOptions): Promise<void>;
    thaw(options?: FaultOptions): Promise<void>;
    finished(): Promise<void>;
}
interface MockLlm {
    readonly url: string;
    readonly requests: readonly LlmRequest[];
    unusedSteps(): string[];
    add(...steps: Step[]): void;
    verify(): void;
    close(): Promise<void>;
    [Symbol.asyncDispose](): Promise<void>;
}
interface OwnedProcess {
    pid: number;
    command: string;
    agent?: string;
}
interface CommandOptions {
    command: string | URL;
    args?: readonly string[] | ((agent: Surroundings) => readonly string[]);
    env?: Env | ((agent: Surroundings) => Env);
    ready?: string | RegExp | ((agent: Surroundings & {
        signal: AbortSignal;
    }) => Promise<unknown>);
    formatPrompt?(text: string): string;
}
type Surroundings = Pick<AgentContext, 'name' | 'home' | 'cwd' | 'llmUrl'>;
declare function command(options: CommandOptions): Host;
declare function defineHost<Api = unknown>(adapter: HostAdapter<Api>): Host<Api>;
declare function claudeCode(options?: ClaudeCodeOptions): Host<ClaudeCodeApi>;
interface ClaudeCodeOptions extends ExtensionOptions {
    allowedTools?: readonly string[];
    settings?: Readonly<Record<string, unknown>>;
}
interface ExtensionOptions extends Omit<HostOptions, 'plugins'> {
    plugins?: readonly (string | URL)[];
    mcpServers?: Readonly<Record<string, McpServer>>;
    hooks?: Readonly<Record<string, readonly HookGroup[]>>;
}
interface HostOptions {
    plugins?: readonly PluginEntry[];
    bin?: string;
    env?: Env;
}
type PluginEntry = string | URL | ({
    path: string | URL;
    config?: unknown;
} & InstallOptions);
interface InstallOptions {
    online?: boolean;
    sshToHttps?: boolean;
    allowBuild?: boolean;
}
type McpServer = {
    command: string;
    args?: readonly (string | URL)[];
    env?: Readonly<Record<string, string>>;
} | {
    url: string;
};
interface HookGroup {
    matcher?: string;
    hooks: readonly {
        type: string;
        command?: string;
        [field: string]: unknown;
    }[];
}
interface ClaudeCodeApi {
    request(subtype: string, fields?: object): Promise<unknown>;
}
declare function codex(options?: CodexOptions): Host<CodexApi>;
interface CodexOptions extends ExtensionOptions {
    config?: Readonly<Record<string, unknown>>;
}
interface CodexApi {
    request(method: string, params?: object): Promise<unknown>;
}
declare function dsh(options?: DshOptions): Host<DshApi>;
interface DshOptions extends HostOptions {
    profile?: Profile;
    mode?: Mode;
    overlay?: readonly OverlayRow[];
}
type Profile = 'stock' | 'lean' | 'minimal';
type Mode = 'headless' | 'web';
type OverlayRow = {
    id: string;
    disabled?: boolean;
    config?: unknown;
} | {
    insert: readonly {
        id: string;
        name: string;
        config?: unknown;
    }[];
};
interface DshApi {
    config(): Promise<ConfigRow[]>;
    tools(): Promise<DshTool[]>;
    skills(): Promise<DshSkill[]>;
    url(): Promise<string>;
    bootGraph(): Promise<BrowserModule[]>;
    open(page: Page): Promise<void>;
}
interface ConfigRow {
    id: string;
    name: string;
    from: string;
    disabled?: boolean | string;
    config?: unknown;
}
interface DshTool {
    name: string;
    description: string;
    parameters: object;
}
interface DshSkill {
    name: string;
    description: string;
    source: string;
    resourceBase?: {
        kind: string;
        path?: string;
    };
}
interface BrowserModule {
    id: string;
    url: string;
}
interface Page {
    goto(url: string, options: {
        timeout: number;
    }): Promise<unknown>;
    waitForFunction(expression: string, arg: undefined, options: {
        timeout: number;
    }): Promise<unknown>;
    evaluate(expression: string): Promise<unknown>;
    on(event: 'pageerror', listener: (error: Error) => void): unknown;
    on(event: 'console', listener: (message: ConsoleMessage) => void): unknown;
}
interface ConsoleMessage {
    type(): string;
    text(): string;
}
interface DshNative {
    ctx: DshContext;
    agent: DshAgent;
}
interface DshContext {
    fiber: {
        state: number;
    };
    agents: {
        create(options: object): Promise<{
            agent: DshAgent;
        }>;
        resume(options: object): Promise<{
            agent: DshAgent;
        }>;
        list(): DshAgent[];
    };
    logger: {
        buffer: LogMessage[];
        exporter(exporter: {
            levels: {
                default: number;
            };
            export(message: LogMessage): void;
        }): void;
    };
    agentDefaultModel: {
        currentSelection(): {
            provider: string;
            model: string;
        };
    };
    sessions: {
        flush(session: DshSession): Promise<void>;
    };
    tools: {
        execute(call: object): Promise<{
            isError: boolean;
            content: Block[];
            value?: unknown;
            error?: unknown;
        }>;
        register(tool: object): () => void;
        schemas(agent: DshAgent): DshTool[];
    };
    get(name: 'loader'): {
        await(): Promise<void>;
        entries(): Iterable<LoaderEntry>;
        import(name: string): Promise<unknown>;
    };
    get(name: 'skills'): {
        list(options: {
            cwd: string;
        }): Promise<DshSkill[]>;
    } | undefined;
    get(name: 'webServer'): {
        port: number;
    } | undefined;
    get(name: 'clientModules'): {
        graph(): {
            entries: BrowserModule[];
        };
    } | undefined;
    get(name: string): unknown;
    on(name: 'session/event', listener: (session: DshSession, record: DshRecord) => void): () => void;
    on(name: 'approval/request', listener: (request: {
        agent: DshAgent;
        toolName: string;
        callId?: string;
    }, next: () => Promise<string>) => Promise<string>): () => void;
    provide(name: string, service: unknown): void;
    effect(start: () => () => unknown): void;
}
interface DshAgent {
    session: DshSession;
    followup(message: object): void;
    cancel(cause: {
        kind: string;
    }, options?: {
        keepInbox: boolean;
    }): void;
    whenIdle(): Promise<void>;
}
interface DshSession {
    id: string;
    events: readonly DshRecord[];
}
type DshRecord = {
    [T in keyof RecordData]: {
        type: T;
        seq: number;
        time: number;
        data: RecordData[T];
    };
}[keyof RecordData];
interface RecordData {
    'turn/start': {
        turn: number;
    };
    'turn/end': {
        reason: {
            kind: string;
            error?: {
                message: string;
                code?: string;
            };
        };
    };
    'user/message': {
        content: Block[];
        source: {
            kind: string;
        };
    };
    'assistant/message': {
        message: {
            content: Block[];
        };
    };
    'tool/call': {
        callId: string;
        name: string;
        arguments: string;
    };
    'tool/result': {
        message: {
            content: {
                toolCallId: string;
                content: Block[];
                isError?: boolean;
            }[];
        };
    };
    'approval/asked': {
        id: string;
        toolName: string;
        callId?: string;
        reason?: string;
    };
    'approval/decided': {
        id: string;
        outcome: string;
    };
}
interface Block {
    type: string;
    text?: string;
}
interface LogMessage {
    type: string;
    name: string;
    args: unknown[];
    fiber?: WeakRef<{
        entry?: LoaderEntry;
    }>;
}
interface LoaderEntry {
    disabled?: boolean;
    options: {
        name: string;
    };
    fiber?: {
        state: number;
    };
}
declare function defineEval<State>(definition: Eval<State>): Eval<State>;
interface Eval<State = unknown> {
    name: string;
    task: string;
    agent?: string;
    state?(): State;
    tools?: Readonly<Record<string, EvalTool<State>>>;
    files?: Files;
    collaborators?: Readonly<Record<string, FunctionCollaborator<State> | ScriptedCollaborator<State>>>;
    resume?: boolean;
    maxTurns?: number;
    timeout?: number;
    contract: Contract<State>;
    goldens?: readonly GoldenCase<State>[];
}
interface EvalTool<State> {
    description: string;
    parameters?: Readonly<Record<string, object>>;
    run(args: Args, context: {
        state: State;
        actor: string;
    }): string | Promise<string>;
}
type Args = any;
interface FunctionCollaborator<State> {
    description: string;
    act(context: Cue<State> & {
        call(tool: string, args?: object): Promise<string>;
    }): string | undefined | Promise<string | undefined>;
}
interface Cue<State> {
    state: State;
    said: string;
}
interface ScriptedCollaborator<State> {
    description: string;
    script: Script;
    cue(context: Cue<State>): string | undefined;
}
interface Contract<State> {
    steps?: readonly StepPattern[];
    mode?: TrajectoryMode;
    only?: readonly StepPattern[];
    never?: readonly StepPattern[];
    outcome?(context: Cue<State>): string | undefined;
}
type StepPattern = EventPattern | Readonly<Record<string, unknown>>;
type TrajectoryMode = 'strict' | 'ordered' | 'unordered';
interface GoldenCase<State> {
    prevents: string;
    events: readonly EvalEvent[] | string;
    state?: Partial<State>;
    fails: RegExp;
}
interface EvalEvent {
    type: string;
    agent?: string;
    text?: string;
    name?: string;
    args?: unknown;
    callId?: string;
    isError?: boolean;
    simulated?: true;
}
declare function matchTrajectory(actual: readonly unknown[], expected: readonly StepPattern[], options?: {
    mode?: TrajectoryMode;
}): TrajectoryMatch;
interface TrajectoryMatch {
    pass: boolean;
    reason: string;
}
declare function explore(system: System, options?: ExploreOptions): Promise<Exploration>;
interface System extends Pick<TroupeOptions, 'timeout' | 'bootTimeout' | 'baseDir'> {
    agents: Readonly<Record<string, AgentOptions>>;
    messages: Messages;
    guarantees: readonly Guarantee[];
    operations: Operations;
    setup?(agents: Readonly<Record<string, Agent>>): unknown;
    faults?: readonly FaultKind[];
    helpers?: Readonly<Record<string, string | RegExp>>;
}
type Guarantee = keyof typeof CHECKS;
declare const CHECKS: {
    delivery: typeof checkDelivery;
    noDuplicates: typeof checkDuplicates;
    order: typeof checkOrder;
    noPhantoms: typeof checkPhantoms;
    replies: typeof checkReplies;
    roster: typeof checkRoster;
};
declare function checkDelivery(history: History): Breach[];
interface History {
    records: readonly TraceRecord[];
    messages: Message[];
    phantoms: Arrival[];
    rosters: Reading[];
    agents: Map<string, 'up' | 'frozen' | 'down'>;
    frozenHelpers: Set<string>;
}
type TraceRecord = RecordFields & {
    seq: number;
    t: number;
};
type RecordFields = (EventFields2 & {
    agent: string;
    direct?: true;
    sends?: {
        kind: MessageKind;
        key: string;
        to?: string;
        answers?: string;
    };
    delivers?: string;
    lists?: string[];
})
 | {
    type: 'call.start';
    agent?: string;
    text: string;
}
 | {
    type: 'call.end';
    agent?: string;
    call: number;
    error?: string;
}
 | {
    type: 'screen';
    agent: string;
    name: string;
    cols: number;
    rows: number;
    text: string;
}
 | {
    type: 'failure';
    agent?: undefined;
    text: string;
    stack?: string;
} | {
    type: 'end';
    agent?: undefined;
    status: TraceStatus;
};
type EventFields2 = Exclude<EventInit, {
    type: 'llm.request';
}> | (Omit<Extract<EventInit, {
    type: 'llm.request';
}>, 'request'> & {
    request: StoredRequest;
});
interface StoredRequest extends Pick<LlmRequest, 'format' | 'path' | 'model' | 'stream' | 'params' | 'headers'> {
    base?: number;
    keep: number;
    added: readonly LlmMessage[];
    system?: string;
    tools?: LlmRequest['tools'];
}
type TraceStatus = 'passed' | 'failed' | 'skipped';
interface Message {
    kind: MessageKind;
    key: string;
    from: string;
    to?: string;
    answers?: string;
    call: RecordOf<'tool.call'>;
    result?: RecordOf<'tool.result'>;
    outcome: 'open' | 'acknowledged' | 'failed' | 'unknown';
    arrivals: Arrival[];
    erased: Arrival[];
}
type RecordOf<T extends TraceRecord['type']> = Extract<TraceRecord, {
    type: T;
}>;
type Arrival = RecordOf<'message.user' | 'tool.result'>;
interface Reading {
    call: RecordOf<'tool.call'>;
    result: RecordOf<'tool.result'>;
    names: readonly string[];
}
interface Breach {
    claim: string;
    keys: string[];
    proof: (TraceRecord | undefined)[];
    isPending?: boolean;
}
declare function checkDuplicates({ messages }: History): Breach[];
declare function checkOrder({ messages }: History): Breach[];
declare function checkPhantoms({ phantoms, messages }: History): Breach[];
declare function checkReplies(history: History): Breach[];
declare function checkRoster(history: History): Breach[];
interface Operations {
    send?(input: OperationInput): unknown;
    ask?(input: OperationInput): unknown;
    reply?(input: OperationInput & {
        question: {
            text: string;
            details?: any;
        };
    }): unknown;
    roster?(input: Pick<OperationInput, 'agent'>): unknown;
    [name: string]: ((input: OperationInput & {
        question: any;
    }) => unknown) | undefined;
}
interface OperationInput {
    agent: Agent;
    peer: Agent;
    text: string;
}
type FaultKind = 'kill' | 'stop' | 'restart' | 'freeze' | 'hold';
interface ExploreOptions {
    seed?: number;
    budget?: number;
    runs?: number;
    steps?: number;
    shrinkBudget?: number;
    replays?: number;
    onProgress?(line: string): void;
    signal?: AbortSignal;
}
interface Exploration {
    seed: number;
    runs: number;
    steps: number;
    messages: number;
}
declare function replay(system: System, steps: readonly Step2[]): Promise<void>;
interface Step2 {
    do: string;
    on: string;
    peer?: string;
    text?: string;
    ask?: string;
    rush?: boolean;
}
declare function checkGuarantees(troupe: Troupe, guarantees: readonly Guarantee[], options?: {
    timeout?: number;
}): Promise<void>;
interface Finding {
    seed: number;
    broken: Guarantee | 'error';
    runs: number;
    foundAfterMs: number;
    steps: Step2[];
    replays: number;
    reproduced: number;
    trace?: string;
}
declare function loadScript(path: string | URL): Promise<Script>;
declare function mockLlmHandlers(options?: MockLlmHandlersOptions): Promise<MockLlmHandlers>;
interface MockLlmHandlersOptions extends Omit<MockLlmOptions, 'port' | 'handlers'> {
    baseUrl?: string;
}
interface MockLlmHandlers extends Omit<MockLlm, 'url'> {
    readonly handlers: readonly any[];
}
declare function disconnect(options?: DisconnectOptions): DisconnectStep;
declare function httpError(status: number, options?: HttpErrorOptions): HttpErrorStep;
declare function reasoning(content: string): ReasoningStep;
declare function repeat(step: Answer, options?: RepeatOptions): RepeatStep;
declare function reply(...parts: ReplyPart[]): ReplyStep;
declare function stall(): StallStep;
declare function text(content: string): TextStep;
declare function toolCall(name: string, args?: object): ToolCallStep;
declare function when(match: Match, ...steps: Step[]): WhenStep;
declare const fault: Faults;
interface Faults {
    contextOverflow(): SimpleFaultStep;
    refused(options?: RefusedOptions): RefusedStep;
    unterminated(step?: Answer): CutShortStep;
    malformedJson(): SimpleFaultStep;
    empty(): SimpleFaultStep;
    length(step?: Answer): CutShortStep;
    contentType(type: string, step?: Answer): ContentTypeStep;
    slow(options: SlowOptions, step: Answer): SlowStep;
    mix(options: MixOptions, ...choices: (readonly [weight: number, step: Answer])[]): MixStep;
}
declare function gate(step?: Answer): Gate;
declare function startMockLlm(options?: MockLlmOptions): Promise<MockLlm>;
declare function opencode(options?: OpencodeOptions): Host<OpencodeApi>;
interface OpencodeOptions extends HostOptions {
    version?: Version;
    config?: Record<string, unknown>;
}
type Version = 1 | 2;
interface OpencodeApi {
    messages(session?: string): Promise<Json[]>;
    inbox(session?: string): Promise<Json[]>;
    children(session?: string): Promise<Json[]>;
    commands(): Promise<Json[]>;
    plugins(): Promise<Json[]>;
    command(name: string, text?: string): Promise<void>;
    run(text: string, options?: RunOptions): Promise<RunResult>;
    request(method: string, path: string, body?: unknown): Promise<Json>;
    server(): Promise<{
        url: string;
        password: string;
    }>;
}
type Json = any;
interface RunOptions {
    session?: string;
    args?: readonly string[];
}
interface RunResult {
    text: string;
    session?: string;
    events: Json[];
    exitCode: number | null;
    stderr: string;
}
declare function readTarball(file: string | URL): Promise<Tarball>;
interface Tarball {
    path: string;
    files: string[];
    manifest: {
        name: string;
        [field: string]: unknown;
    };
}
declare function assertTarball(tarball: Tarball, rules?: TarballRules): void;
interface TarballRules {
    has?: readonly string[];
    lacks?: readonly string[];
}
declare function gitRepository(troupe: {
    home: string;
}, folder: string | URL, options?: {
    include?: readonly string[];
}): Promise<string>;
declare function pack(troupe: {
    home: string;
}, folder: string | URL): Promise<Tarball>;
declare function pi(options?: PiOptions): Host<PiApi>;
interface PiOptions extends HostOptions {
    args?: readonly string[];
    answerDialog?(dialog: PiDialog): string | undefined;
}
interface PiDialog {
    method: 'select' | 'input' | 'editor';
    title: string;
    options?: string[];
}
interface PiApi {
    command(name: string, args?: string): Promise<void>;
    rpc<Data = unknown>(type: string, fields?: object): Promise<Data>;
}
interface PiNative {
    pi: PiExtensionApi;
    session: PiSession;
}
interface PiExtensionApi {
    on(event: string, handler: (event: {
        toolCallId: string;
        toolName: string;
    }) => void): void;
    registerProvider(id: string, config: object): void;
}
interface PiSession {
    sessionId: string;
    isIdle: boolean;
    agent: {
        state: {
            messages: unknown[];
            tools: {
                name: string;
            }[];
        };
        beforeToolCall: unknown;
        afterToolCall: unknown;
    };
    bindExtensions(bindings: Bindings): Promise<void>;
    prompt(...args: unknown[]): Promise<void>;
    waitForIdle(): Promise<void>;
    clearQueue(): unknown;
    abort(): Promise<void>;
}
interface Bindings {
    mode?: string;
    uiContext: PiUi;
    onError(error: {
        extensionPath: string;
        event: string;
        error: string;
    }): void;
}
interface PiUi {
    confirm(title: string, message: string, options?: DialogOptions): Promise<boolean>;
    select(title: string, options: string[]): Promise<string | undefined>;
    input(title: string): Promise<string | undefined>;
    editor(title: string): Promise<string | undefined>;
    setStatus(key: string, text: string): void;
}
interface DialogOptions {
    signal?: AbortSignal;
    timeout?: number;
}
declare function defineScenario<Native = unknown>(run: Scenario<Native>['run']): Scenario<Native>;
interface Scenario<Native = unknown> {
    readonly kind: 'scenario';
    run(context: ScenarioContext<Native>): unknown;
}
interface ScenarioContext<Native = unknown> {
    agent: AgentCalls & EventSource & {
        name: string;
        session: string;
        cwd: string;
    };
    troupe: EventSource;
    role: string;
    phase: number;
    native: Native;
    signal: AbortSignal;
    mark(name: string): Promise<void>;
}
declare function attachTui(agent: Agent, options?: TerminalOptions): Promise<Terminal>;
interface TerminalOptions {
    cols?: number;
    rows?: number;
    env?: Env;
    allowExit?: boolean;
}
interface Terminal extends AsyncDisposable {
    readonly pid: number;
    type(text: string): Promise<void>;
    paste(text: string): Promise<void>;
    press(...keys: Key[]): Promise<void>;
    resize(size: {
        cols?: number;
        rows?: number;
    }): Promise<void>;
    waitForText(text: string | RegExp, options?: CallOptions): Promise<string>;
    waitForNoText(text: string | RegExp, options?: CallOptions): Promise<string>;
    waitForExit(options?: CallOptions): Promise<Exit>;
    screen(): string;
    close(): Promise<void>;
}
type Key = keyof typeof PLAIN | keyof typeof LETTERED | keyof typeof NUMBERED | (string & {});
declare const PLAIN: {
    Enter: string;
    Tab: string;
    Escape: string;
    Backspace: string;
    Space: string;
};
declare const LETTERED: {
    ArrowUp: string;
    ArrowDown: string;
    ArrowRight: string;
    ArrowLeft: string;
    Home: string;
    End: string;
    F1: string;
    F2: string;
    F3: string;
    F4: string;
};
declare const NUMBERED: {
    Insert: number;
    Delete: number;
    PageUp: number;
    PageDown: number;
    F5: number;
    F6: number;
    F7: number;
    F8: number;
    F9: number;
    F10: number;
    F11: number;
    F12: number;
};
declare function startTerminal(troupe: Troupe, options: ProgramOptions): Promise<Terminal>;
interface ProgramOptions extends TerminalOptions {
    command: string | URL;
    args?: readonly string[];
    cwd?: string;
    allowRefusedNetwork?: boolean;
}
declare const test: TestAPI<TroupeFixtures & ExploreFixtures>;
interface TroupeFixtures {
    troupe: Troupe;
    troupeOptions: TroupeOptions;
}
interface ExploreFixtures {
    explore: typeof explore;
    replay: typeof replay;
}
interface TroupeMatchers {
    toHaveEvent(pattern: EventPattern, options?: MatcherOptions): Promise<void>;
    toHaveEventsInOrder(patterns: readonly EventPattern[], options?: MatcherOptions): Promise<void>;
    toHaveEventCount(pattern: EventPattern, count: number, options?: MatcherOptions): Promise<void>;
    toMatchGoldenTrace(name: string, options: GoldenOptions): Promise<void>;
    toKeepGuarantees(guarantees: readonly Guarantee[], options?: {
        timeout?: number;
    }): Promise<void>;
}
interface MatcherOptions extends WaitOptions {
    until?: EventPattern | PromiseLike<unknown>;
}
interface GoldenOptions {
    prevents: string;
    fields?: GoldenFields;
    timeout?: number;
}
type GoldenFields = {
    readonly [T in GoldenType]?: readonly string[];
};
type GoldenType = (typeof TYPES)[number];
declare const TYPES: readonly ['process.start', 'process.exit', 'fault', 'turn.start', 'turn.end', 'message.user', 'message.assistant', 'tool.call', 'tool.result', 'permission.ask', 'permission.reply', 'scenario.mark', 'scenario.end'];
