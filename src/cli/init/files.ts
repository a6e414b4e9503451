import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { applyEdits, modify } from 'jsonc-parser'
import type { Project } from './project.ts'
import { CONFIG_MARK, IGNORES, vitestConfig, workflow } from './templates.ts'

const SCRIPT = 'test:e2e'
const DEFAULT_CONFIG = /^vite(st)?\.config\.[cm]?[jt]s$/

/** Writes all but the test, and gives the command that runs the tests. `say` gets a line for each file. */
export function writeSetup(project: Project, host: string, say: (line: string) => void): string {
  const { dir, root, repository, manifest, manager, testDir } = project
  // It has no "type", which would change how Node reads the scripts of the plugin.
  const packageJson = join(dir, 'package.json')
  if (!existsSync(packageJson)) say(createFile(project, packageJson, '{\n  "private": true\n}\n'))
  const config = chooseConfig(project)
  const isBesideAnother = !DEFAULT_CONFIG.test(config)
  say(createFile(project, join(dir, config), vitestConfig(project, { isBesideAnother })))

  // A host loads the plugin's built files.
  const build = manifest.scripts?.build ? [`${manager.name} run build`] : []
  const vitest = isBesideAnother ? `vitest run --config ${config}` : `vitest run --dir ${testDir}`
  const script = [...build, vitest].join(' && ')
  const existing = manifest.scripts?.[SCRIPT]
  if (existing === undefined) addScript(dir, script)
  say(existing === undefined ? `Added    the script ${SCRIPT}` : `Kept     the script ${SCRIPT}`)
  say(addIgnores(dir))

  const commands =
    (existing ?? script) === script ? [`${manager.name} run ${SCRIPT}`] : [...build, `${manager.exec} ${vitest}`]
  const file = join(root, '.github', 'workflows', 'troupe.yml')
  say(createFile(project, file, workflow(project, host, commands)))
  if (repository && repository !== root)
    say(
      '         GitHub reads workflows only at the top of the repository. Move it there, and set its working-directory.',
    )
  if (!new RegExp(`troupe install .*\\b${host}\\b`).test(readFileSync(file, 'utf8')))
    say(`         It does not install ${host}. Add a step with: ${manager.exec} troupe install ${host}`)
  return commands.join(' && ')
}

/** Leaves a file that exists as it is. Gives a line that says which of the two happened. */
export function createFile({ dir }: Project, file: string, content: string): string {
  if (existsSync(file)) return `Kept     ${relative(dir, file)}`
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, content, { flag: 'wx' })
  return `Created  ${relative(dir, file)}`
}

function chooseConfig({ dir, manifest }: Project): string {
  const files = readdirSync(dir)
  const defaults = files.filter((name) => DEFAULT_CONFIG.test(name))
  const earlier =
    defaults.find((name) => readFileSync(join(dir, name), 'utf8').includes(CONFIG_MARK)) ??
    files.find((name) => /^vitest\.troupe\.config\.m?ts$/.test(name))
  return earlier ?? `vitest${defaults.length > 0 ? '.troupe' : ''}.config.${manifest.type === 'module' ? 'ts' : 'mts'}`
}

// An edit in place keeps the file's layout.
function addScript(dir: string, script: string): void {
  const file = join(dir, 'package.json')
  const json = readFileSync(file, 'utf8')
  const [, indent = '  '] = /^([ \t]+)"/m.exec(json) ?? []
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length }
  writeFileSync(file, applyEdits(json, modify(json, ['scripts', SCRIPT], script, { formattingOptions })))
}

function addIgnores(dir: string): string {
  const file = join(dir, '.gitignore')
  const text = existsSync(file) ? readFileSync(file, 'utf8') : undefined
  const bare = (line: string): string => line.trim().replaceAll(/^\/|\/$/g, '')
  const listed = text?.split('\n').map(bare) ?? []
  const missing = [...(text === undefined ? ['node_modules/'] : []), ...IGNORES].filter(
    (each) => !listed.includes(bare(each)),
  )
  if (missing.length === 0) return 'Kept     .gitignore'
  const eol = text?.includes('\r\n') ? '\r\n' : '\n'
  appendFileSync(file, (text && !text.endsWith('\n') ? eol : '') + missing.map((line) => line + eol).join(''))
  return `Added    ${missing.join(', ')} to .gitignore`
}
