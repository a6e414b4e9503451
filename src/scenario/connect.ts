import { connect } from 'node:net'
import type { TroupeEvent } from '../events/types.ts'
import { type Channel, openChannel } from './channel.ts'
import { CONTROL_VARIABLE, type DriverMethods, type ScenarioMethods } from './protocol.ts'

export interface ConnectOptions {
  /** What this host's plugin offers to its adapter. */
  methods: object
  /** The host's own context, for scenario modules. */
  native(): unknown
}

/** The scenario plugin's end of the control channel. The process ends when the core goes away. */
export function connectToDriver<Remote extends object>({ methods, native }: ConnectOptions): Channel<Remote> {
  const [port, token] = process.env[CONTROL_VARIABLE]?.split(':') ?? []
  if (token === undefined) throw new Error('The scenario plugin only runs in a process that troupe.spawn() started.')
  delete process.env[CONTROL_VARIABLE]

  const socket = connect(Number(port), '127.0.0.1')
  socket.write(token)
  socket.on('close', () => process.kill(process.pid, 'SIGTERM'))

  const backlog: TroupeEvent[] = []
  const putOff = (event: TroupeEvent): void => void backlog.push(event)
  let onEvent = putOff
  const own: ScenarioMethods = {
    mirror(events, isFirst) {
      // A kept process runs a scenario for each test, and each has a timeline of its own.
      if (isFirst) onEvent = putOff
      for (const event of events) onEvent(event)
    },
    async runScenario(request) {
      // Most agents have no scenario, and should not pay for these at boot.
      const [{ runScenario }, { Timeline }] = await Promise.all([import('./run.ts'), import('../events/timeline.ts')])
      const timeline = new Timeline()
      onEvent = (event) => timeline.add(event)
      own.mirror(backlog.splice(0))
      return runScenario(request, { timeline, native: native(), service: (name, args) => channel.service(name, args) })
    },
  }
  const channel = openChannel<DriverMethods>(socket, { ...methods, ...own })
  return channel as unknown as Channel<Remote>
}
