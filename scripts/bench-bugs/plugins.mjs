// The sound plugins of the benchmark, and the bugs that can be turned on in each. This imports the build.
import { fileInboxSystem } from '../../e2e/file-inbox-system.ts'
import { intercomSystem, intercomUnderAllFaults } from '../../e2e/intercom-system.ts'
import * as inbox from '../../fixtures/file-inbox/src/bugs.ts'
import * as intercom from '../../fixtures/intercom/src/core/bugs.ts'
import { dshProgram } from '../../src/hosts/dsh/program.ts'

/** `system(bug)` describes the plugin with that bug on, or sound. `programs` are the hosts to install for it. */
export const PLUGINS = {
  intercom: {
    programs: [dshProgram],
    bugs: [...intercom.SUBTLE_BUGS, ...intercom.FAULT_BUGS],
    system: (bug) => (intercom.SUBTLE_BUGS.includes(bug) ? intercomSystem(bug) : intercomUnderAllFaults(bug)),
  },
  'file-inbox': {
    programs: [dshProgram],
    bugs: [...inbox.PROCESS_BUGS, ...inbox.FAULT_BUGS],
    system: fileInboxSystem,
  },
}
