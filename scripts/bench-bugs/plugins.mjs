// The sound plugins of the benchmark, and the bugs that can be turned on in each. This imports the build.
import { crewSystem } from '../../e2e/crew-system.ts'
import { fileInboxSystem } from '../../e2e/file-inbox-system.ts'
import { intercomUnderAllFaults } from '../../e2e/intercom-system.ts'
import { mcpMailboxSystem } from '../../e2e/mcp-mailbox-system.ts'
import * as crew from '../../fixtures/crew/bugs.js'
import * as inbox from '../../fixtures/file-inbox/src/bugs.ts'
import * as intercom from '../../fixtures/intercom/src/core/bugs.ts'
import * as mailbox from '../../fixtures/mcp-mailbox/src/bugs.ts'
import { claudeCodeProgram } from '../../src/hosts/claude-code/program.ts'
import { codexProgram } from '../../src/hosts/codex/program.ts'
import { dshProgram } from '../../src/hosts/dsh/program.ts'
import { piProgram } from '../../src/hosts/pi/program.ts'

const DEFAULT_FAULTS = ['kill', 'stop', 'restart', 'freeze', 'hold']
/** The further faults that a hunt is told to try, and the bugs that need one of them. */
const FAMILIES = [
  [['failStart'], ['give-up']],
  [
    ['cut', 'delay', 'split'],
    ['offer-once', 'whole-frames'],
  ],
  [
    ['tear', 'stale'],
    ['torn-journal', 'write-in-place', 'stale-lock'],
  ],
  [['jumpClock'], ['expire-mail', 'clock-order']],
]

/** `system(bug)` describes the plugin with that bug on, or sound. `programs` are the hosts to install for it. */
export const PLUGINS = {
  intercom: {
    programs: [dshProgram],
    bugs: [...intercom.SUBTLE_BUGS, ...intercom.FAULT_BUGS],
    system: (bug) => withFaultsFor(bug, intercomUnderAllFaults(bug)),
  },
  'file-inbox': {
    programs: [dshProgram],
    bugs: [...inbox.PROCESS_BUGS, ...inbox.FAULT_BUGS],
    system: (bug) => withFaultsFor(bug, fileInboxSystem(bug)),
  },
  'mcp-mailbox': {
    programs: [codexProgram, claudeCodeProgram],
    bugs: mailbox.BUGS,
    system: mcpMailboxSystem,
  },
  crew: { programs: [piProgram], bugs: crew.BUGS, system: crewSystem },
}

/** A sound plugin keeps all its faults. */
function withFaultsFor(bug, system) {
  const [family = []] = FAMILIES.find(([, bugs]) => bugs.includes(bug)) ?? []
  return bug === undefined ? system : { ...system, faults: [...DEFAULT_FAULTS, ...family] }
}
