// The warden: a process that starts the confined programs of one test process, and supervises them. Its main thread
// stays unconfined. Each scratch home gets a thread of its own, which costs much less than a process would.
import { WARDEN_NAME } from '../../../process/warden-child.ts'
import { adoptOrphans } from '../linux/exits.ts'
import { syscall } from '../linux/syscall.ts'
import type { CellRules, Request } from '../protocol.ts'
import { Cell, type Send } from './cell.ts'
import { collect, sweep } from './processes.ts'
import { Thread } from './thread.ts'

// The watchdog gives a process a second to end by itself, and the warden has to answer its calls until then.
const ORPHANED_GRACE_MS = 1500

const cells = new Map<number, Cell>()
const spareThreads = [new Thread()]
const send: Send = (notice, socket) => void process.send?.(notice, socket, {}, () => {})

process.title = WARDEN_NAME
adoptOrphans()
process.on('SIGCHLD', () => collect() || process.connected || quit())
process.on('disconnect', () => {
  if (!collect()) quit()
  setTimeout(() => sweep().then(quit), ORPHANED_GRACE_MS)
})
process.on('message', (request: Request) => {
  handle(request).then(
    (result) => send({ type: 'reply', id: request.id, result }),
    ({ message, code }) => send({ type: 'reply', id: request.id, error: { message, code } }),
  )
})
if (!process.connected) quit()
send({ type: 'ready' })

async function handle({ id, cell: key, method, argument }: Request): Promise<unknown> {
  if (method === 'open') return open(key, argument as CellRules)
  const cell = cells.get(key)
  if (!cell) throw new Error('The troupe was closed first.')
  if (method === 'close') return close(key, cell)
  // Two turns of the event loop let each call and datagram that is already waiting be reported.
  if (method === 'flush') return new Promise((resolve) => setImmediate(() => setImmediate(resolve)))
  return cell[method](argument as never, id)
}

async function open(key: number, rules: CellRules): Promise<unknown> {
  const cell = new Cell(key, rules, spareThreads.pop() ?? new Thread(), send)
  cells.set(key, cell)
  const inForce = await cell.open()
  // Landlock uses a thread up, so the next one starts while this cell is in use.
  if (inForce.files === 'Landlock' && spareThreads.length === 0) spareThreads.push(new Thread())
  return inForce
}

async function close(key: number, cell: Cell): Promise<void> {
  cells.delete(key)
  if (await cell.close()) spareThreads.push(cell.thread)
  else cell.thread.end()
}

// `process.exit()` would wait for the threads, and one of them may be waiting for us.
function quit(): void {
  syscall('exit_group', 0)
}
