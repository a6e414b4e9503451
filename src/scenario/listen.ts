import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { type AddressInfo, createServer, type Socket } from 'node:net'
import type { TroupeEvent } from '../events/types.ts'
import { type Channel, openChannel } from './channel.ts'
import {
  CONTROL_VARIABLE,
  type DriverMethods,
  type ScenarioMethods,
  type ScenarioRunner,
  type ScenarioServices,
} from './protocol.ts'

const BACKLOG_BYTES = 32 * 1024 * 1024

interface PluginLink<Remote extends object> {
  plugin: Channel<Remote>
  runScenario: ScenarioRunner
}

export interface PluginListener<Remote extends object> {
  /** For the host's process. */
  env: Record<string, string>
  connected: Promise<PluginLink<Remote>>
  /** Call it when the process has ended. Resolves when all that the plugin sent has been handled. */
  close(): Promise<void>
}

/** The core's end of the control channel: takes one connection, from the process that was given the token. */
export async function listenForPlugin<Remote extends object>(methods: object): Promise<PluginListener<Remote>> {
  const token = Buffer.from(randomBytes(24).toString('hex'))
  const connected = Promise.withResolvers<PluginLink<Remote>>()
  const unverified = new Set<Socket>()
  let drained: Promise<unknown> | undefined

  const stopListening = (): void => {
    server.close()
    for (const socket of unverified) socket.destroy()
  }
  const server = createServer((socket) => {
    unverified.add(socket.on('error', () => {}))
    socket.on('readable', function checkToken() {
      const greeting: Buffer | null = socket.read(token.length)
      if (greeting === null) return
      socket.off('readable', checkToken)
      if (greeting.length !== token.length || !timingSafeEqual(greeting, token)) return void socket.destroy()
      unverified.delete(socket)
      stopListening()
      drained = new Promise((resolve) => socket.on('close', resolve))
      connected.resolve(link(socket, methods))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    env: { [CONTROL_VARIABLE]: `${(server.address() as AddressInfo).port}:${token}` },
    connected: connected.promise,
    async close() {
      stopListening()
      await drained
    },
  }
}

function link<Remote extends object>(socket: Socket, methods: object): PluginLink<Remote> {
  let services: ScenarioServices | undefined
  const own: DriverMethods = {
    service: async (name, args) => Reflect.apply((services as Required<ScenarioServices>)[name], services, args),
  }
  const channel = openChannel<ScenarioMethods>(socket, { ...methods, ...own })
  const mirror = (events: readonly TroupeEvent[], isFirst = false): void =>
    void channel.mirror.asEvent(events.map(withoutRequest), isFirst)
  return {
    plugin: channel as unknown as Channel<Remote>,
    async runScenario(request, given, timeline) {
      services = given
      mirror(timeline.events, true)
      const unsubscribe = timeline.subscribe((event) => {
        // A flood of output must not pile up here for a process that reads slowly or is frozen.
        if (event.type !== 'output' || socket.writableLength < BACKLOG_BYTES) mirror([event])
      })
      socket.once('close', unsubscribe)
      return channel.runScenario(request).finally(() => {
        unsubscribe()
        socket.off('close', unsubscribe)
      })
    },
  }
}

// Each request holds the whole conversation so far, which is too much to copy into every process.
function withoutRequest(event: TroupeEvent): TroupeEvent {
  return event.type === 'llm.request' ? ({ ...event, request: undefined } as unknown as TroupeEvent) : event
}
