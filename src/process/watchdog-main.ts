// The watchdog's process. What the owner knew arrives as `pid:start` words: in the arguments when a shell did the
// waiting, and otherwise on stdin.
import { text } from 'node:stream/consumers'
import { Reaper } from './reaper.ts'
import { removeTree } from './remove.ts'

const [home, disposal, ...words] = process.argv.slice(2)
words.push(...(await text(process.stdin).catch(() => '')).split('\n').filter(Boolean))

if (home !== undefined && !words.includes('done')) {
  const known = words.map((word) => ({ pid: Number(word.split(':')[0]), start: Number(word.split(':')[1]) }))
  await new Reaper(home, { known }).reap()
  if (disposal === 'remove') await removeTree(home)
}
