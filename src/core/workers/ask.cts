// A shim runs this to ask the troupe what to execute, and evaluates what it prints. It is CommonJS to start quickly.

const [socket, owner, command, pid, ...args] = process.argv.slice(2) as [string, ...string[]]

const connection = process.getBuiltinModule('node:net').connect(socket)
const answer: Buffer[] = []
connection.end(JSON.stringify({ owner, command, pid: Number(pid), args, cwd: process.cwd(), env: process.env }))
connection.on('data', (chunk: Buffer) => answer.push(chunk))
connection.on('error', () => {})
connection.on('close', () => {
  if (answer.length > 0) return void process.stdout.write(Buffer.concat(answer))
  process.stderr.write(`agent-troupe: ${command} was not started, because its test has ended.\n`)
  process.exitCode = 1
})
