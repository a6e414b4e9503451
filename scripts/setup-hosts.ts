import type { TestProject } from 'vitest/node'
import { install } from '../src/hosts/install/install.ts'
import { findHosts, findReleases, HOST_NAMES } from '../src/hosts/list.ts'

/** Vitest global setup: selects the hosts that the end-to-end tests run on, and installs them on first use. */
export async function setup(project: TestProject): Promise<() => void> {
  const asked = (process.env.TROUPE_HOSTS || (project.name === 'tui' ? 'opencode-v2' : 'dsh'))
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean)
  const programs = findHosts(asked.includes('all') ? HOST_NAMES : asked).map(({ program }) => program)
  // The tests of the library itself run on dsh, whatever else is selected.
  for (const { program } of findReleases(['dsh', ...programs.map(({ name }) => name)])) {
    await install(program, (line) => line.includes('already installed') || console.error(line))
  }
  const selected = programs.map(({ name }) => name)
  project.provide('hosts', selected)

  const isQuick = project.name === 'e2e' && !process.env.TROUPE_HOSTS && !Reflect.get(project.vitest, 'filenamePattern')
  project.provide('isQuick', isQuick)

  const rest = [...HOST_NAMES.filter((name) => !selected.includes(name)), ...(isQuick ? ['the slow suites'] : [])]
  return () => {
    if (rest.length > 0)
      console.error(`Not run: ${rest.join(', ')}. Set TROUPE_HOSTS=all, or to a comma-separated list.`)
  }
}
