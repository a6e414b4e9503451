import { ownFile } from '../../../base/own-file.ts'
import { preloadArg } from '../../../base/preload-arg.ts'
import { RELAY_FLAG } from '../../../process/relayed.ts'
import type { Env } from '../../../sandbox/env.ts'
import type { WayIn } from './protocol.ts'
import { writeScript } from './shell.ts'
import type { TapSettings } from './tap.ts'

/** What makes a host on Node load tap.ts. `args` go before its script, and its children inherit none of this. */
export function tapNode(way: WayIn): { args: string[]; env: Env } {
  const wrapper = process.platform === 'win32' ? undefined : writeScript(way, 'record', `troupe_record "$1" "$3" ''`)
  const settings: TapSettings = { ...way, wrapper, relayFlag: RELAY_FLAG }
  return { args: [preloadArg(ownFile('tap', import.meta.url))], env: { TROUPE_HOOK_TAP: JSON.stringify(settings) } }
}
