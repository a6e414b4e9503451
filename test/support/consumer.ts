import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { create, extract } from 'tar'
import { root } from './nested-run.ts'
import { scratchDir, writeExecutable } from './scratch.ts'

const manifest = (dir) => JSON.parse(readFileSync(join(root, dir, 'package.json'), 'utf8'))

/** A project outside the repository with the README's first example, and the two forms in which it can get this package. */
export function createConsumer() {
  const dir = scratchDir('troupe-consumer-')
  const project = join(dir, 'project')
  cpSync(join(root, 'fixtures/consumer'), project, { recursive: true })
  addReadmeExample(project)
  // pnpm builds a git dependency with the `pnpm` on PATH, and corepack puts none there.
  writeExecutable(join(dir, 'bin/pnpm'), `#!/bin/sh\nexec ${pnpmCommand()} "$@"\n`)
  const outer = Object.entries(process.env).filter(([name]) => !/^(VITEST|GIT_|GITHUB_|NODE_PATH)/.test(name))
  const PATH = [join(dir, 'bin'), process.env.PATH].join(delimiter)
  // As variables, these also reach the install that npm runs to build a git dependency.
  const npm = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' }
  const shell = execa({
    env: { ...Object.fromEntries(outer), ...npm, PATH, NO_COLOR: '1' },
    extendEnv: false,
    stdin: 'ignore',
  })

  return {
    run: shell({ cwd: project }),
    project,

    /** Like `run`, with that major version of Node first on PATH. */
    async onNode(major) {
      const { stdout } = await shell({ cwd: root })`node scripts/with-node.mjs --node=${major} node -p process.execPath`
      return shell({ cwd: project, env: { PATH: [dirname(stdout), PATH].join(delimiter) } })
    },

    /** The versions that this repository has, and that the store therefore holds. */
    tools: ['vitest', 'vite', 'typescript', '@types/node'].map(
      (name) => `${name}@${manifest(`node_modules/${name}`).version}`,
    ),

    async tarball() {
      const file = join(dir, 'agent-troupe.tgz')
      await shell({ cwd: root })`pnpm pack --out ${file}`
      return file
    },

    /** A copy of a tarball, with these entries in its `exports`. */
    async withExports(tarball, entries) {
      await extract({ file: tarball, cwd: dir })
      const path = join(dir, 'package/package.json')
      const packed = JSON.parse(readFileSync(path, 'utf8'))
      writeFileSync(path, JSON.stringify({ ...packed, exports: { ...packed.exports, ...entries } }))
      const file = join(dir, 'changed.tgz')
      await create({ file, cwd: dir, gzip: true }, ['package'])
      return file
    },

    async lint(tarball) {
      const tool = shell({ cwd: dir, reject: false, all: true })
      const bin = (name) => join(root, 'node_modules/.bin', name)
      const [publint, attw] = await Promise.all([
        tool`${bin('publint')} run --strict ${tarball}`,
        tool`${bin('attw')} --profile esm-only --format ascii --no-definitely-typed ${tarball}`,
      ])
      return { publint, attw }
    },

    /** A repository of the working tree, so that uncommitted changes are tested too. */
    async gitUrl() {
      const cwd = join(dir, 'repository')
      const { stdout } = await shell({ cwd: root })`git ls-files -z --cached --others --exclude-standard`
      for (const file of stdout.split('\0')) {
        if (file && existsSync(join(root, file))) cpSync(join(root, file), join(cwd, file))
      }
      const git = shell({ cwd })
      await git`git init`
      await git`git add .`
      await git`git -c user.name=test -c user.email=test@example.com commit --no-gpg-sign --no-verify -m snapshot`
      return `git+${pathToFileURL(cwd)}`
    },
  }
}

function addReadmeExample(project) {
  const [, example] = /^```ts\n(.*?)^```$/ms.exec(readFileSync(join(root, 'README.md'), 'utf8'))
  writeFileSync(join(project, 'readme.test.ts'), example)
  // The plugin that the example tests.
  const plugin = pathToFileURL(join(root, 'fixtures/intercom/lib/dsh.js'))
  mkdirSync(join(project, 'lib'))
  writeFileSync(join(project, 'lib/intercom.js'), `export * from ${JSON.stringify(plugin)}\n`)
}

export function pnpmCommand() {
  const { npm_execpath: path = '' } = process.env
  if (!path.includes('pnpm')) return `corepack ${manifest('.').packageManager}`
  return /\.[cm]?js$/.test(path) ? `node "${path}"` : `"${path}"`
}
