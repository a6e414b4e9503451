// The watchdog's process. What the owner knew arrives as words of JSON: in the arguments when a shell did the waiting,
// and otherwise on stdin.
import { text } from 'node:stream/consumers'
import type { Fact } from './ownership.ts'
import { Reaper } from './reaper.ts'
import { removeTree } from './remove.ts'

const [home, disposal, ...words] = process.argv.slice(2)
// What follows the last newline is a word that the owner did not live to finish.
words.push(...(await text(process.stdin).catch(() => '')).split('\n').slice(0, -1))

if (home !== undefined && !words.includes('done')) {
  try {
    const survivors = await new Reaper(home, { facts: words.map((word): Fact => JSON.parse(word)) }).reap()
    for (const { pid, command } of survivors) console.error(`agent-troupe: process ${pid} outlived SIGKILL: ${command}`)
  } finally {
    if (disposal === 'remove') await removeTree(home)
  }
}
