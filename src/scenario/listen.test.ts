import { once } from 'node:events'
import { connect } from 'node:net'
import { expect, test } from 'vitest'
import { openChannel } from './channel.ts'
import { listenForPlugin } from './listen.ts'

test('the control channel takes one connection, and only with the token', async () => {
  const heard = []
  const control = await listenForPlugin({ note: (who) => heard.push(who) })
  const [port, token] = control.env.TROUPE_CONTROL.split(':')
  const dial = (greeting, who) => {
    const socket = connect(Number(port), '127.0.0.1')
    socket.write(greeting)
    return {
      socket,
      answer: openChannel(socket, {}).note(who),
      closed: new Promise((resolve) => socket.on('close', resolve)),
    }
  }

  await dial('0'.repeat(token.length), 'stranger').closed
  const child = dial(token, 'child')
  await child.answer
  const [refusal] = await once(dial(token, 'replay').socket, 'error')

  expect(heard).toEqual(['child'])
  expect(refusal.code).toBe('ECONNREFUSED')
  child.socket.end()
  await control.close()
})

test("another launch's token is refused, and a silent stranger does not keep the child out", async () => {
  const [mine, other] = [await listenForPlugin({ ping: () => 'pong' }), await listenForPlugin({})]
  const [port, token] = mine.env.TROUPE_CONTROL.split(':')
  const dial = (greeting) => {
    const socket = connect(Number(port), '127.0.0.1')
    socket.write(greeting)
    return socket
  }
  const closed = (socket) =>
    new Promise((resolve) =>
      socket
        .on('error', () => {})
        .on('close', resolve)
        .resume(),
    )

  const silent = closed(dial(token.slice(0, -1)))
  await closed(dial(other.env.TROUPE_CONTROL.split(':')[1]))
  const child = dial(token)

  expect(await openChannel(child, {}).ping()).toBe('pong')
  await silent
  child.end()
  await Promise.all([mine.close(), other.close()])
})
