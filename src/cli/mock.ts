import { loadScript, type MockLlmEvent } from '../../mock-llm/index.ts'
import { createMock, type Intercept, listen, maskQuery } from '../../mock-llm/internal.ts'
import { escapeControls } from '../base/escape-controls.ts'
import { show } from '../base/values.ts'

/** Serves until SIGINT or SIGTERM, and resolves with whether no request failed. */
export async function serveScript(file: string, portText = '0'): Promise<boolean> {
  const port = parsePort(portText)
  let failures = 0
  const onEvent = (event: MockLlmEvent): void => {
    if (event.type === 'response') console.log(escapeControls(describeExchange(event)))
    if (event.type !== 'failure') return
    failures++
    printProblem(event.error.message)
  }
  const mock = createMock(
    { script: await loadScript(file), onEvent },
    { warn: (message) => printProblem(`Warning: ${message}`) },
  )
  const server = await listen(mock, port, logOtherRequest).catch((error: Error) => {
    if ((error.cause as NodeJS.ErrnoException | undefined)?.code !== 'EADDRINUSE') throw error
    throw new Error(`Port ${port} is in use. Choose another, or leave out --port to get a free one.`)
  })

  const stopped = untilSignal()
  console.log(`Mock LLM ready at ${server.url}`)
  await stopped
  mock.close()
  await server.close()

  const unused = mock.unusedSteps().map(escapeControls)
  console.log(`Stopped. Model requests: ${mock.requests.length}, failures: ${failures}, unused steps: ${unused.length}`)
  for (const step of unused) console.log(`  ${step}`)
  return failures === 0
}

function printProblem(message: string): void {
  console.error(message.split('\n').map(escapeControls).join('\n  '))
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new Error(`--port: expected an integer from 0 to 65535, but got ${show(text)}.`)
}

// The listeners stay: Ctrl+C under a package manager arrives twice, and the second must not cut the summary short.
function untilSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve))
}

function describeExchange({ request, outcome }: MockLlmEvent & { type: 'response' }): string {
  const [result] = request.toolResults
  const input = result && !request.text ? `tool result ${show(result.text, 60)}` : show(request.text, 60)
  const answer = [outcome.httpStatus, outcome.status, outcome.step].filter(Boolean).join(' ')
  return `#${request.index} POST ${request.path} ${input} -> ${answer}`
}

/** The mock has no event for what is not a model request, and a wrong base URL is what a user most needs to see. */
const logOtherRequest: Intercept = async (incoming, _response, routed) => {
  const answer = routed.type === 'stray' ? `${routed.error.status} ${routed.error.message}` : '200'
  console.log(escapeControls(`-- ${incoming.method} ${maskQuery(incoming.path)} -> ${answer}`))
  return false
}
