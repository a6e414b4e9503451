import { join } from 'node:path'
import { readJsonLines } from '../../../src/hosts/kit/jsonl.ts'
import { toy } from './toy.ts'

const main = join(import.meta.dirname, 'toy-worker.ts')
const NODE_COMPILE_CACHE = join(import.meta.dirname, '../../../.cache/toy')

/** The host of toy-worker.ts. */
export const toyWorker = toy({
  worker: {
    command: 'toy',
    waitsOn: ({ args }) => (args.includes('--stay') ? 'stdin' : undefined),
    async prepare({ args, llmUrl, launchDir }) {
      const LOG = args.includes('--no-log') ? undefined : join(launchDir, 'log')
      const readLog = async (session) => {
        const events = []
        await readJsonLines(LOG, (event) => events.push({ ...event, session }))
        return events
      }
      const env = { LLM_URL: llmUrl, LOG, NODE_COMPILE_CACHE }
      return { command: process.execPath, args: [main, ...args], env, readLog: LOG && readLog }
    },
  },
})
