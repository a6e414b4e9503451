import { execFileSync } from 'node:child_process'
import { resolve } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import {
  asIfRunning,
  currentTask,
  runnerPid,
  snapshotUpdateMode,
  vitestConfig,
  vitestTask,
  vitestTestFile,
} from '../base/vitest-internals.ts'

test("a worker knows the project's root and test timeout", ({ task }) => {
  expect(vitestConfig()).toMatchObject({ root: resolve(task.file.filepath, '../../..'), testTimeout: task.timeout })
})

test("a worker finds Vitest's own process, and a child that has inherited its variables finds itself", () => {
  const module = JSON.stringify(new URL('../base/vitest-internals.ts', import.meta.url))
  const program = `import(${module}).then(({ runnerPid }) => console.log(String(runnerPid() === process.pid)))`

  expect(runnerPid()).toBe(process.ppid)
  expect(execFileSync(process.execPath, ['-e', program], { encoding: 'utf8' })).toBe('true\n')
})

let inBeforeAll = undefined as unknown
beforeAll(() => {
  inBeforeAll = vitestTask()
})

test('a worker knows its file, and the test or suite that is running', ({ task }) => {
  expect(vitestTestFile()).toBe(task.file.filepath)
  expect(vitestTask()).toBe(task)
  expect(inBeforeAll).toBe(task.file)
})

test('a worker knows its current test', ({ task }) => {
  expect(currentTask()).toBe(task)
})

test('the mode for updating snapshots can be read', () => {
  expect(snapshotUpdateMode(expect.getState())).toMatch(/^(all|new|none)$/)
})

test('a test that has its result can still be annotated', ({ task, annotate, onTestFinished }) => {
  onTestFinished(async () => {
    await expect((async () => annotate('refused'))()).rejects.toThrow()
    await asIfRunning(task, () => annotate('accepted'))

    expect([task.result.state, task.annotations.map(({ message }) => message)]).toEqual(['pass', ['accepted']])
  })
})
