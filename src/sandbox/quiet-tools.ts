// In a fresh home, common tools look for an update or send telemetry. The refused request would fail the test.
// General switches such as CI and DO_NOT_TRACK are left out, since hosts and plugins behave differently under them.
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'

export const NO_PHONING_HOME = {
  npm_config_update_notifier: 'false',
  pnpm_config_update_notifier: 'false',
  // The package update-notifier, which many Node tools use.
  NO_UPDATE_NOTIFIER: '1',
  YARN_ENABLE_TELEMETRY: '0',
  DENO_NO_UPDATE_CHECK: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  // Terraform and Prisma.
  CHECKPOINT_DISABLE: '1',
}

/** Hosts start MCP servers with few variables, often through npx, so npm needs a file too. `npm install` would send an audit. */
export function writeQuietConfig(home: string): Promise<void> {
  return writeFile(join(home, '.npmrc'), 'update-notifier=false\naudit=false\n')
}
