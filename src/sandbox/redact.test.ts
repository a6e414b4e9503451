import { inspect } from 'node:util'
import { afterEach, expect, test, vi } from 'vitest'
import { Redactor } from './redact.ts'
import { findGeneratedKeys, findSecretFields } from './secrets.ts'

afterEach(() => vi.unstubAllEnvs())

const redactor = () => new Redactor({ '<project>': '/srv/my app', '<home>': '/srv/my app/tmp/troupe-1' })

test.for([
  ['/srv/my app/tmp/troupe-1/work', '<home>/work'],
  ['at file:///srv/my%20app/a.ts:1', 'at file://<project>/a.ts:1'],
  ['/srv/my application', '/srv/my application'],
  [`use sk-${'a'.repeat(30)} now`, 'use *** now'],
  ['Authorization: Bearer abc.def-123', 'Authorization: Bearer ***'],
  ['authorization: Basic dXNlcjpwdw==', 'authorization: Basic ***'],
  ['postgres://me:hunter2@localhost/db', 'postgres://***@localhost/db'],
  ['DB_PASSWORD=correct-horse next', 'DB_PASSWORD=*** next'],
  ['{"apiKey":"0123456789"}', '{"apiKey":"***"}'],
  ['GET /v1?key=0123456789&alt=sse', 'GET /v1?key=***&alt=sse'],
  [`one\\nsk-${'a'.repeat(30)}`, 'one\\n***'],
  [`\u001b[32msk-${'a'.repeat(30)}`, '\u001b[32m***'],
  ['redis://:hunter2@localhost', 'redis://***@localhost'],
  ['Authorization: Token abcdef123456', 'Authorization: Token ***'],
  ['password = "correct-horse"', 'password = "***"'],
  ['-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\nMIIE\n-----END RSA PRIVATE KEY----- ok', '*** ok'],
  ['the bearer should read npm_config_user_agent', 'the bearer should read npm_config_user_agent'],
  ['a Basic example: the token is short', 'a Basic example: the token is short'],
])('%s becomes %s', ([given, expected]) => {
  expect(redactor().text(given)).toBe(expected)
})

test("secret variables are hidden by value, the test's own and an agent's", () => {
  vi.stubEnv('VENDOR_TOKEN', 'plain.looking(value)')
  const own = redactor()
  own.learn({ SERVICE_KEY: 'another-plain-one', GREETING: 'good morning', USE_TOKEN: 'true' })

  expect(own.text('plain.looking(value) another-plain-one good morning true')).toBe('*** *** good morning true')
})

test('fields are hidden by name, and paths also where they are keys', () => {
  const value = {
    headers: { 'x-api-key': 'k', cookie: 'c' },
    max_tokens: 5,
    key: 'message key',
    files: { '/srv/my app/a': 1 },
  }

  expect(JSON.parse(redactor().json(value))).toEqual({
    headers: { 'x-api-key': '***', cookie: '***' },
    max_tokens: 5,
    key: 'message key',
    files: { '<project>/a': 1 },
  })
})

test('a folder at the root is not found inside other paths', () => {
  const own = new Redactor({ '<project>': '/app' })

  expect(own.text('/app/src/app/a.ts http://host/app one\\n/app')).toBe(
    '<project>/src/app/a.ts http://host/app one\\n<project>',
  )
})

test.for(['<root></root>', '<home>/root', '~/root', 'size()/root', '**/root'])(
  'with a folder /root, %s stays',
  (text) => {
    expect(new Redactor({ '~': '/root' }).text(`${text} '/root/a' file:///root`)).toBe(`${text} '~/a' file://~`)
  },
)

const VALUE = 'q0123456789abcdef'

test.for([
  { plugins: [{ config: { nested: { apiToken: VALUE } } }] },
  { credentials: { user: VALUE } },
  { headers: { Authorization: `Bearer ${VALUE}` } },
  { env: { GITHUB_PAT: VALUE } },
  { env: { DATABASE_URL: `postgres://me:${VALUE}@localhost/db` } },
  { env: { SIGNING_KEY: `first line\n${VALUE}\n` } },
  { args: ['--api-key', VALUE] },
  { args: [`--token=${VALUE}`] },
  { url: new URL(`http://localhost/mcp?access_token=${VALUE}&a=b`) },
  { files: { '.env': `A=b\nDB_PASS=${VALUE}\n` } },
  { files: { 'auth.json': JSON.stringify({ refresh_token: VALUE }) } },
])('a secret is learnt from %j', (given) => {
  const own = redactor()
  own.learn(given)

  expect(own.text(`refused for ${VALUE}`)).toBe('refused for ***')
})

test('ordinary options and source code are not taken for secrets', () => {
  const own = redactor()
  own.learn({ tokenFile: 'notes.txt', args: ['--name', 'the-worker'], files: { 'a.js': 'f({ token: undefined })' } })

  expect(own.text('notes.txt the-worker undefined')).toBe('notes.txt the-worker undefined')
})

test('a short secret is hidden as a whole word, unless it is a word or a number or its name leaves doubt', () => {
  const own = redactor()
  own.learn({ DB_PASS: 'hunter2', args: ['--token', 'ab!cd'], secret: 'admin', apiKey: '12345', sortKey: 'name1' })

  expect(own.text('hunter2, ab!cd hunter22 admin 12345 name1')).toBe('***, *** hunter22 admin 12345 name1')
})

test('a generated key is found under any name but that of an id or a hash', () => {
  const [mixed, hex] = ['shop_aB3xK9mQ7zR2vN5cT8wL', '9f86d081884c7d659a2feaa0c55ad015']
  const plain = [
    'handleOAuth2CallbackRequest',
    'claude-sonnet-4-5-20250929',
    crypto.randomUUID(),
    `/tmp/${hex}`,
    `${hex}.js`,
  ]

  expect(findGeneratedKeys({ SHOP: mixed, args: ['--maps', hex] })).toEqual([mixed, hex])
  expect(findGeneratedKeys({ plain, commit: hex, args: ['--user-id', mixed] })).toEqual([])
})

test("of a model's call, only a field that leaves no doubt is a secret", () => {
  const args = { password: VALUE, sortKey: 'createdAt', content: 'const token = "placeholder"' }

  expect(findSecretFields([{ args }])).toEqual([VALUE])
})

test('a secret that a program breaks over the rows of a frame is hidden', () => {
  const own = redactor()
  own.hide([VALUE])

  expect(own.acrossRows('│ key q0123 │\n│ 456789ab  │\n│ cdef ok   │')).toBe('│ key *** │\n│ ***  │\n│ *** ok   │')
})

test('an error loses its secrets, also in its causes and its coloured diff, and keeps its paths', () => {
  const own = redactor()
  own.learn({ token: VALUE })
  const cause = new Error(`in /srv/my app: ${VALUE}`)
  const diff = `+ ${VALUE.slice(0, 5)}\u001b[7m${VALUE.slice(5)}`

  const error = own.error(Object.assign(new AggregateError([new Error(VALUE, { cause })], VALUE), { diff }))

  expect(inspect(error, { depth: 9 })).not.toContain(VALUE)
  expect([cause.message, error.diff]).toEqual(['in /srv/my app: ***', '+ ***'])
})

test('a secret is hidden also where it was escaped or cut short, and so is a cut path', () => {
  const own = redactor()
  own.learn({ DB_PASSWORD: 'sword"fish-0123456789' })

  expect(own.text('"sword\\"fish-0123456789" "sword"fish-01…" call(sword"fish-0) in /srv/my a…')).toBe(
    '"***" "***…" call(***) in <project>…',
  )
  expect(own.text('sword"fishing (sword"fish)')).toBe('sword"fishing (sword"fish)')
})
