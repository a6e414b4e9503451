import { expect, test } from 'vitest'
import { localAddresses } from './local-address.ts'

const machine = { name: 'Build-7.example.test', addresses: ['192.0.2.7', '2001:db8::7'] }

test.for([
  ...['127.0.0.1', '127.1', '2130706433', '0x7f000001', '0x7F.1', '0177.0.0.1', '127.0.0.1.', '0.0.0.0', '0'].map(
    (host) => [host, '127.0.0.1'],
  ),
  ...['[::1]', '[0:0:0:0:0:0:0:1]', '[::]'].map((host) => [host, '::1']),
  ['127.255.255.254', '127.255.255.254'],
  ['[::ffff:127.0.0.9]', '::ffff:7f00:9'],
  ['[::ffff:0.0.0.0]', '127.0.0.1'],
  ['192.0.2.7', '192.0.2.7'],
  ['[::ffff:192.0.2.7]', '::ffff:c000:207'],
  ['[2001:DB8:0::7]', '2001:db8::7'],
])('%s is this machine, at %s', ([host, address]) => {
  expect(localAddresses(host, machine)).toEqual([address])
})

test.for(['localhost', 'LOCALHOST', 'localhost.', 'a.b.localhost.', 'localhost.localdomain', 'ip6-localhost'])(
  '%s is the loopback of either family',
  (host) => expect(localAddresses(host, machine)).toEqual(['127.0.0.1', '::1']),
)

test.for(['build-7', 'BUILD-7.example.test.', 'build-7.local'])('%s is any address of this machine', (host) => {
  expect(localAddresses(host, machine)).toEqual(expect.arrayContaining(['127.0.0.1', '::1', ...machine.addresses]))
})

test.for([
  ...['192.0.2.8', '126.255.255.255', '128.0.0.0', '0.0.0.1', '[::2]', '[::ffff:192.0.2.8]', '[2001:db8::8]'],
  ...['localhost.example.test', 'notlocalhost', '127.0.0.1.example.test', 'build-7.other.test', 'a.build-7', '', '['],
])('%j is elsewhere', (host) => expect(localAddresses(host, machine)).toEqual([]))
