import { join } from 'node:path'
import { describe } from 'vitest'
import { text } from '../../mock-llm/index.ts'
import { host as toy } from '../../test/support/toy/toy.ts'
import { attachTui } from '../features/terminal/index.ts'
import { expect, test } from '../vitest/index.ts'
import { defineHost } from './host.ts'

class Counter {
  #count = 0
  get count() {
    return this.#count
  }
  async add(amount) {
    this.#count += amount
    return this.#count
  }
}

class Tui {
  #word = 'attached'
  get command() {
    return process.execPath
  }
  get args() {
    return ['-e', `console.log('${this.#word}'); process.stdin.resume()`]
  }
  get ready() {
    return this.#word
  }
}

class Connection {
  api = new (class extends Counter {})()
  #inner
  constructor(inner) {
    this.#inner = inner
  }
  get session() {
    return this.#inner.session
  }
  tui() {
    return new Tui()
  }
  static {
    for (const name of ['prompt', 'idle', 'sync', 'callTool', 'runScenario']) {
      Connection.prototype[name] = function (...args) {
        return this.#inner[name](...args)
      }
    }
  }
}

class SideRequests {
  #asks = /title/
  sideRequest({ text }) {
    return this.#asks.test(text) ? 'title' : undefined
  }
}

class BaseAdapter {
  #launches = 0
  get name() {
    return `launched-${this.#launches}`
  }
  async launch(context) {
    this.#launches++
    return new Connection(await toy.launch(context))
  }
}

class Adapter extends BaseAdapter {
  llm = new SideRequests()
  #isMissing = false
  lose() {
    this.#isMissing = true
  }
  locate() {
    if (this.#isMissing) throw new Error('It is missing.')
  }
}

test('an adapter, its connection and its api may be instances of classes', async ({ troupe }) => {
  const adapter = new Adapter()
  const host = defineHost(adapter)
  const scenario = join(import.meta.dirname, '../../test/support/toy/scenarios/passes.ts')
  const { a, b } = await troupe.spawn({
    a: { host, script: [text('hi')] },
    b: { host: { ...host }, scenario, script: [text('hi')] },
  })

  expect((await a.prompt('hello')).text).toBe('hi')
  await a.prompt('a title')
  expect(a.llm.requests.map(({ side }) => side)).toEqual([undefined, 'title'])
  expect([await a.api.add(2), await a.api.add(3), a.api.count]).toEqual([2, 5, 5])
  expect((await attachTui(a)).screen()).toBe('attached')
  await b.finished()

  expect([host.name, host.isInstalled()]).toEqual(['launched-2', true])
  adapter.lose()
  expect(host.isInstalled()).toBe(false)
})

describe('with messages that a class describes', () => {
  class Messages {
    #tool = 'echo'
    sent({ name, args }) {
      return name === this.#tool && { key: args.text, to: 'b' }
    }
    delivered({ type, text }) {
      return type === 'message.user' && this.#tool !== '' && text
    }
  }
  test.override({ troupeOptions: { messages: new Messages() } })

  test('a guarantee sees them', async ({ troupe }) => {
    const { a, b } = await troupe.spawn({ a: { host: toy }, b: { host: toy, script: [text('ok')] } })
    await a.callTool('echo', { text: 'ping' })
    await b.prompt('ping')
    await expect(troupe).toKeepGuarantees(['delivery'])
  })
})

test('a system and its operations may be instances of classes', async ({ replay }) => {
  const done = []
  class Operations {
    #done = done
    send({ text }) {
      this.#done.push(text)
    }
  }
  class System {
    agents = { a: { host: toy }, b: { host: toy } }
    messages = { sent() {}, delivered() {} }
    guarantees = ['noDuplicates']
    #operations = new Operations()
    get operations() {
      return this.#operations
    }
    setup() {
      done.push(this.#operations.constructor.name)
    }
  }

  // Whether this system upholds anything is beside the point.
  await replay(new System(), [{ do: 'send', on: 'a', peer: 'b', text: 'm1' }]).catch(() => {})

  expect(done).toEqual(['Operations', 'm1'])
})
