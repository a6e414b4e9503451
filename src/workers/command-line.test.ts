import { expect, test } from 'vitest'
import { hostOfNpx, isTask } from './command-line.ts'

const adapter = { otherCommands: ['login', '--list-models'], switches: ['--verbose', '-p'] }

test.for([
  ['login status', false],
  ['-c model=x --verbose --profile=a -mfast login', false],
  ['--model x --list-models', false],
  ['exec --help', false],
  ['--profile login hello', true],
  ['exec login', true],
  ['-p -- login', true],
  ['--verbose', true],
])('%s is a task: %s', ([line, expected]) => {
  expect(isTask(line.split(' '), adapter)).toBe(expected)
})

test('a host without `switches` takes a subcommand only as its first argument', () => {
  expect(isTask(['--model', 'x', 'list'], { otherCommands: ['list'] })).toBe(true)
})

test.for([
  ['-y @scope/host@latest -p hi', ['-p', 'hi']],
  ['--yes -- @scope/host', []],
  ['-p @scope/host@1.2.3 host hi', ['hi']],
  ['-y @scope/host-tools host', undefined],
  ['-c host', undefined],
])('npx %s', ([line, args]) => {
  const known = [{ command: 'host', program: { package: '@scope/host' } }]
  expect(hostOfNpx(line.split(' '), known)).toEqual(args && { command: 'host', args })
})
