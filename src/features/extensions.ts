import { vitestConfig } from '../base/vitest-internals.ts'
import type { Extension } from '../core/extension.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { faults } from '../faults/extension.ts'
import { HOSTS } from '../hosts/list.ts'
import { Workers } from '../workers/workers.ts'
import { confinement } from './confinement/extension.ts'
import { HostGuard } from './confinement/host-guard.ts'
import { inspect } from './debugger/inspect.ts'
import { runPrograms } from './run/extension.ts'
import { learnSecrets } from './secrets.ts'
import { showStalledWaits } from './stalled-waits.ts'
import { closeTerminals } from './terminal/closing.ts'
import { showTmuxPanes } from './terminal/tmux.ts'
import { reportPaths } from './watch/report-paths.ts'

/** Those that every troupe has, and those that this run's flags and variables ask for. */
export async function chooseExtensions(troupe: TroupeInternals): Promise<Extension[]> {
  const coverage = vitestConfig()?.coverage?.enabled
    ? await (await import('./coverage/collect.ts')).collectCoverage(troupe)
    : undefined
  const hostGuard = new HostGuard(troupe)
  return [
    learnSecrets(troupe),
    confinement(troupe, hostGuard),
    hostGuard.extension,
    faults(troupe),
    new Workers(troupe, HOSTS),
    runPrograms(troupe),
    showTmuxPanes(troupe),
    closeTerminals(troupe),
    inspect(troupe),
    showStalledWaits(troupe),
    reportPaths(troupe.sandbox.home),
    coverage,
  ].filter((extension) => extension !== undefined)
}
