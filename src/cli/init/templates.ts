// The text of each file that `troupe init` writes.
import type { Loaded } from '../../core/parts.ts'
import type { Project } from './project.ts'

export const IGNORES = ['test-results/', '.vitest/']

/** A config that imports this is already set up for our tests. */
export const CONFIG_MARK = 'agent-troupe/config'

/** The Vitest config. Beside a config of the project's own, it covers only the end-to-end tests. */
export function vitestConfig({ testDir }: Project, { isBesideAnother }: { isBesideAnother: boolean }): string {
  const include = isBesideAnother ? `\n  test: { include: ['${testDir}/**/*.test.ts'] },` : ''
  return `import { troupe } from 'agent-troupe/config'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Lets --watch and --coverage see the code that runs inside agents.
  plugins: [troupe()],${include}
})
`
}

export interface FirstTest {
  /** The entry point of the host, such as `claude-code`, and the function that it exports. */
  entry: string
  factory: string
  /** The source of each of that function's options. */
  options: string[]
  title: string
  /** The source of the name of each tool that the model has to be offered. */
  tools: string[]
  /** What the host has to load. */
  loaded?: Loaded
  /** The host has no permission asks. */
  neverAsks?: boolean
}

export function testFile({ entry, factory, options, title, tools, loaded, neverAsks }: FirstTest): string {
  const [tool = "'my_tool'"] = tools
  const offered = `
  const offered = agent.llm.requests.flatMap(({ tools }) => tools.map(({ name }) => name))
${tools.map((name) => `  expect(offered).toContain(${name})\n`).join('')}`
  return `import { ${factory} } from 'agent-troupe/${entry}'
import { text } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'

const host = ${factory}(${options.length > 0 ? `{\n${options.map((line) => `  ${line},\n`).join('')}}` : ''})

test(${literal(title)}, async ({ troupe }) => {
  // The script plays the model. Each request takes one step.
  const script = [text('Hello')]
  const { agent } = await troupe.spawn({ agent: { host, script${neverAsks ? '' : ", permissions: 'allow'"} } })

  await agent.prompt('Say hello')

  await expect(agent).toHaveEvent({ type: 'message.assistant', text: 'Hello' })${tools.length > 0 ? offered : '\n'}${loaded ? assertLoaded(loaded) : ''}})

// To have the model call a tool, import toolCall beside text, and start the script with:
//   toolCall(${tool}, { /* its arguments */ })
// Then check what came of it:
//   await expect(agent).toHaveEvent({ type: 'tool.result', isError: false, text: /what it says/ })
`
}

function assertLoaded({ hooks, ...others }: Loaded): string {
  const lines = Object.entries(others).flatMap(([kind, parts]) =>
    parts.map(
      ({ name }) => `expect(loaded.${kind}).toContainEqual(expect.objectContaining({ name: ${literal(name)} }))`,
    ),
  )
  for (const [name, { length }] of Map.groupBy(hooks, (hook) => hook.name))
    lines.push(`expect(loaded.hooks.filter(({ name }) => name === ${literal(name)})).toHaveLength(${length})`)
  return lines.length > 0 ? ['const loaded = await agent.loaded()', ...lines].map((line) => `  ${line}\n`).join('') : ''
}

/** A string as source code. */
export function literal(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`
}

/** `test` is the commands that run the tests. */
export function workflow({ manager, subfolder, lockFile }: Project, host: string, test: readonly string[]): string {
  const inSubfolder =
    subfolder && `\n    defaults:\n      run:\n        working-directory: ${JSON.stringify(subfolder)}`
  const runs = [...manager.install, `${manager.exec} troupe install ${host}`, ...test]
  const hashed = `'${lockFile.replaceAll("'", "''")}', '.github/workflows/troupe.yml'`
  const key = `troupe-\${{ runner.os }}-\${{ runner.arch }}-\${{ hashFiles(${hashed}) }}`
  return `name: End-to-end tests

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

jobs:
  e2e:
    runs-on: ubuntu-latest
    timeout-minutes: 20${inSubfolder}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/cache@v5
        with:
          path: ~/.cache/agent-troupe
          key: ${/: | #/.test(key) ? JSON.stringify(key) : key}
${runs.map((command) => `      - run: ${command}\n`).join('')}      # Download the traces of a failed run, and open them with: npx troupe show --open <folder>
      - uses: actions/upload-artifact@v7
        if: \${{ failure() }}
        with:
          name: traces
          path: ${subfolder ? JSON.stringify(`${subfolder}/test-results`) : 'test-results'}
          if-no-files-found: ignore
`
}
