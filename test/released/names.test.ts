import { expect, test } from 'vitest'
import { exportsOf, usageOf } from './names.ts'
import released from './surface/names.json' with { type: 'json' }

const missing = (wanted, found) => wanted.filter((name) => !found.includes(name))

test.for(Object.entries(released.exports))('the entry point %s has its released exports', async ([entry, names]) => {
  expect(missing(names, await exportsOf(entry))).toEqual([])
})

test.for(Object.entries(released.commands))('troupe %s takes its released arguments', async ([command, before]) => {
  const now = await usageOf(command)

  // A value that was required may become optional, and optional arguments may follow.
  const orRequired = (usage) => [usage, usage.replace('[', '<').replace(']', '>')]
  expect(missing(before.flags, now.flags.flatMap(orRequired))).toEqual([])
  for (const [index, usage] of before.arguments.entries())
    expect(orRequired(now.arguments[index] ?? '')).toContain(usage)
  expect(now.arguments.slice(before.arguments.length).filter((usage) => usage.startsWith('<'))).toEqual([])
})
