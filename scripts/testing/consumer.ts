import { cpSync, existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { root } from './nested-run.ts'
import { scratchDir, writeExecutable } from './scratch.ts'

const manifest = (dir) => JSON.parse(readFileSync(join(root, dir, 'package.json'), 'utf8'))

/** A copy of fixtures/consumer outside the repository, and the two forms in which it can get this package. */
export function createConsumer() {
  const dir = scratchDir('troupe-consumer-')
  const project = join(dir, 'project')
  cpSync(join(root, 'fixtures/consumer'), project, { recursive: true })
  // pnpm builds a git dependency with the `pnpm` on PATH, and corepack puts none there.
  writeExecutable(join(dir, 'bin/pnpm'), `#!/bin/sh\nexec ${pnpmCommand()} "$@"\n`)
  const outer = Object.entries(process.env).filter(([name]) => !/^(VITEST|GIT_|GITHUB_|NODE_PATH)/.test(name))
  const PATH = [join(dir, 'bin'), process.env.PATH].join(delimiter)
  const shell = execa({ env: { ...Object.fromEntries(outer), PATH, NO_COLOR: '1' }, extendEnv: false, stdin: 'ignore' })

  return {
    run: shell({ cwd: project }),
    /** The versions that this repository has, and that the store therefore holds. */
    tools: ['vitest', 'vite', 'typescript', '@types/node'].map(
      (name) => `${name}@${manifest(`node_modules/${name}`).version}`,
    ),

    async tarball() {
      const file = join(dir, 'agent-troupe.tgz')
      await shell({ cwd: root })`pnpm pack --out ${file}`
      return file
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

function pnpmCommand() {
  const { npm_execpath: path = '' } = process.env
  if (!path.includes('pnpm')) return `corepack ${manifest('.').packageManager}`
  return /\.[cm]?js$/.test(path) ? `node "${path}"` : `"${path}"`
}
