// The watchdog's clean-up. The test's process sends facts about the troupe's processes, each as one line of JSON. They
// arrive as arguments if a shell waited for the pipe to close, and otherwise on stdin.
import { text } from 'node:stream/consumers'
import type { OwnershipFact } from './ownership.ts'
import { Reaper } from './reaper.ts'
import { removeTree } from './remove.ts'

const [home, homeAction, ...lines] = process.argv.slice(2)
// Text after the last newline is dropped: the test's process died while it wrote that line.
lines.push(...(await text(process.stdin).catch(() => '')).split('\n').slice(0, -1))

if (home !== undefined && !lines.includes('done')) {
  try {
    const survivors = await new Reaper(home, { facts: lines.map((line): OwnershipFact => JSON.parse(line)) }).reap()
    for (const { pid, command } of survivors) console.error(`agent-troupe: process ${pid} outlived SIGKILL: ${command}`)
  } finally {
    if (homeAction === 'remove') await removeTree(home)
  }
}
