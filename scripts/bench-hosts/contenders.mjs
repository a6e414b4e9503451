// Each contender is a project with one version of agent-troupe, and with shared caches of its own.
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'

const RELEASED = '3000b7b95bd2079550d5e81bd5febc0fc5414ee5'
const root = join(import.meta.dirname, '../..')
const cache = join(root, '.cache', 'bench-hosts')

/** Builds both versions, installs their hosts, and gives the folder of each project. */
export async function prepareContenders(hosts) {
  await import('../build.mjs')
  const packages = { released: await buildReleased(), ours: root }
  const projects = {}
  for (const [name, dir] of Object.entries(packages)) {
    await execa(process.execPath, [join(dir, 'dist/src/cli/main.js'), 'install', ...hosts], { stdout: process.stderr })
    projects[name] = makeProject(join(cache, name), dir)
  }
  return projects
}

// It takes its dependencies from our node_modules, so both versions run on the same ones.
async function buildReleased() {
  const dir = join(cache, RELEASED)
  if (existsSync(join(dir, '.built'))) return dir
  rmSync(dir, { recursive: true, force: true })
  mkdirSync(dir, { recursive: true })
  await execa('git', ['archive', `--output=${dir}.tar`, RELEASED], { cwd: root }).catch((cause) => {
    throw new Error(`This clone lacks the released commit ${RELEASED}. Run: git fetch --unshallow`, { cause })
  })
  await (await import('tar')).extract({ file: `${dir}.tar`, cwd: dir })
  rmSync(`${dir}.tar`)
  symlinkSync(join(root, 'node_modules'), join(dir, 'node_modules'), 'junction')
  await execa(process.execPath, ['scripts/build.mjs'], { cwd: dir })
  writeFileSync(join(dir, '.built'), '')
  return dir
}

function makeProject(dir, packageDir) {
  cpSync(join(import.meta.dirname, 'project'), dir, { recursive: true })
  writeFileSync(join(dir, 'package.json'), '{ "private": true, "type": "module" }\n')
  const link = join(dir, 'node_modules', 'agent-troupe')
  mkdirSync(join(dir, 'node_modules'), { recursive: true })
  rmSync(link, { force: true })
  symlinkSync(packageDir, link, 'junction')
  return dir
}
