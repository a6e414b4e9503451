import type { LlmUsage, ScriptedUsage } from '../conversation/request.ts'
import type { Content, HttpErrorStep, ToolCallStep } from '../script/steps.ts'
import type { Part, ProviderError, RenderContext, Reply } from '../wire/format.ts'
import { parseArguments } from '../wire/messages.ts'
import { textTokens } from '../wire/tokens.ts'
import { splitChunks } from './chunks.ts'

export interface ReplyContext extends RenderContext {
  readonly chunkSize: number
  /** The estimate for the request. */
  readonly inputTokens: number
  readonly finish?: 'length'
  nextCallId(name: string): string
}

/** Turns the parts of a step into what a wire format renders. */
export function buildReply(contents: readonly Content[], context: ReplyContext, error?: ProviderError): Reply {
  const parts = contents.map((content): Part => {
    if (content.type === 'toolCall') return buildCall(content, context)
    return { type: content.type, text: content.text, chunks: splitChunks(content.text, context.chunkSize) }
  })
  const scriptedUsage = contents.find(({ options }) => options?.usage)?.options?.usage
  return {
    id: `${context.store.tag}${context.request.index}`,
    parts,
    finish: context.finish ?? finishOf(parts),
    usage: completeUsage(parts, context.inputTokens, scriptedUsage),
    scriptedUsage,
    error,
  }
}

/** The text that a call gives to a free-form tool, if its arguments have a form for that. */
export function freeformInput({ raw, args }: ToolCallStep): string | undefined {
  const { input } = args as { input?: unknown }
  return raw ?? (typeof input === 'string' && Object.keys(args).length === 1 ? input : undefined)
}

export function providerError({ status, options }: HttpErrorStep): ProviderError {
  return { status, message: options.message ?? `Scripted HTTP ${status} error.`, code: options.code }
}

function buildCall(step: ToolCallStep, { request, chunkSize, nextCallId }: ReplyContext): Part {
  const { name } = step
  const input = request.tools.find((tool) => tool.name === name)?.freeform ? freeformInput(step) : undefined
  const text = input ?? step.raw ?? JSON.stringify(step.args)
  const call = { id: nextCallId(name), name, args: input ?? parseArguments(text) }
  return { type: 'toolCall', call, isFreeform: input !== undefined, text, chunks: splitChunks(text, chunkSize) }
}

function finishOf(parts: readonly Part[]): Reply['finish'] {
  if (parts.at(-1)?.type === 'refusal') return 'refusal'
  return parts.some(({ type }) => type === 'toolCall') ? 'toolCalls' : 'stop'
}

function completeUsage(parts: readonly Part[], inputTokens: number, scripted: ScriptedUsage = {}): LlmUsage {
  const { cacheRead, cacheWrite } = scripted
  return {
    input: scripted.input ?? Math.max(inputTokens, (cacheRead ?? 0) + (cacheWrite ?? 0)),
    output: scripted.output ?? textTokens(parts.reduce((sum, { text }) => sum + text.length, 0)),
    cacheRead,
    cacheWrite,
  }
}
