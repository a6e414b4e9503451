import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { ownFile } from '../../base/own-file.ts'
import { pluginDir } from '../../base/plugin-dir.ts'
import type { Extension } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import { Probes } from './probes.ts'
import type { ProbeSettings } from './types.ts'

const NEEDS_PLUGIN =
  "The coverage report may leave out code that runs in agents. Add `plugins: [troupe()]` from 'agent-troupe/config' to the Vitest config."
const OWN_FOLDERS = ['src', 'mock-llm'].map((name) => join(import.meta.dirname, '../../..', name))

let shared: { probes: Probes; port: Promise<number> } | undefined

/** For a run with `--coverage`: puts a probe into each Node process of the troupe. */
export async function collectCoverage(troupe: TroupeInternals): Promise<Extension> {
  const ownDir = pluginDir('coverage')
  // Without our plugin, Vitest reads this folder under `autoAttachSubprocess`.
  const dir = ownDir ?? process.env.NODE_V8_COVERAGE
  if (!dir) return { admit: () => troupe.warnings.warn(NEEDS_PLUGIN) }
  mkdirSync(dir, { recursive: true })
  troupe.sandbox.confinement?.allowWrites(dir)

  if (!shared) {
    const probes = new Probes()
    shared = { probes, port: probes.listen() }
  }
  const { probes } = shared
  const settings: ProbeSettings = {
    dir,
    skipCompiled: !ownDir,
    port: await shared.port,
    exclude: [troupe.sandbox.home, ...OWN_FOLDERS],
  }
  const flush = async (): Promise<void> => {
    for (const pid of await probes.flush())
      troupe.warnings.warn(`Process ${pid} did not answer, so the coverage report may lack its latest work.`)
  }
  return {
    preloads: () => [{ name: 'coverage', module: ownFile('probe', import.meta.url), settings }],
    env: () => ({
      // Node would hand it to every child, whose counts of compiled code Vitest would take for counts of the file.
      NODE_V8_COVERAGE: '',
      // V8 counts no blocks in code from the compile cache.
      NODE_DISABLE_COMPILE_CACHE: '1',
      // A host that compiles TypeScript with jiti then says where each piece came from.
      JITI_SOURCE_MAPS: '1',
    }),
    admit: () => void (ownDir || troupe.warnings.warn(NEEDS_PLUGIN)),
    beforeFault: flush,
    afterVerdict: () => flush().then(() => warnOfOtherRuntimes(troupe, probes)),
  }
}

function warnOfOtherRuntimes({ agents, timeline, warnings }: TroupeInternals, { pids }: Probes): void {
  for (const { name, options, session } of agents.values()) {
    const starts = timeline.of(name).filter((event) => event.type === 'process.start')
    if (session === undefined || starts.length === 0 || starts.some(({ pid }) => pids.has(pid))) continue
    warnings.warn(
      `${name} (${options.host.name}) does not run on Node, so the coverage report lacks the code in its own process. ` +
        'The Node programs that it starts, such as MCP servers, are counted.',
    )
  }
}
