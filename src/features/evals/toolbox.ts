import type { ToolSpec } from '../../hosts/kit/served-tools.ts'
import type { Eval, EvalTool } from './types.ts'

export interface ServedCall {
  actor: string
  name: string
  args: unknown
  text: string
  isError: boolean
}

/** An eval's tools over the state of one run. */
export interface Toolbox {
  state: unknown
  specs: ToolSpec[]
  call(actor: string, name: string, args: unknown): Promise<{ text: string; isError: boolean }>
}

export function toolSpecs({ tools = {} }: Eval): ToolSpec[] {
  return Object.entries(tools).map(([name, { description, parameters = {} }]) => ({
    name,
    description,
    inputSchema: { type: 'object', properties: parameters, required: Object.keys(parameters) },
  }))
}

export function openToolbox(definition: Eval): Toolbox {
  const state = definition.state?.() ?? {}
  const specs = toolSpecs(definition)
  return {
    state,
    specs,
    async call(actor, name, args) {
      try {
        const spec = specs.find((each) => each.name === name)
        if (!spec) throw new Error(`There is no tool '${name}'.`)
        // Some hosts check arguments and some do not. An eval should not depend on which.
        const missing = spec.inputSchema.required.find((key) => Reflect.get(Object(args), key) === undefined)
        if (missing) throw new Error(`The argument '${missing}' is missing.`)
        const tool = definition.tools?.[name] as EvalTool<unknown>
        return { text: String((await tool.run(args ?? {}, { state, actor })) ?? ''), isError: false }
      } catch (error) {
        // A stack would show the model where the eval's file is.
        return { text: error instanceof Error ? error.message : String(error), isError: true }
      }
    },
  }
}
