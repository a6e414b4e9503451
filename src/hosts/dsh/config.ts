import { randomUUID } from 'node:crypto'
import type { LaunchContext } from '../../core/host.ts'
import { proxyEnv } from '../../sandbox/env.ts'
import { lastLines, runInHome } from '../../sandbox/run.ts'
import { dshHome } from './log.ts'
import { type ProfileOptions, writeProfile } from './profile-dir.ts'

/** A row of the composed config. A `!!js` expression is there as its text. */
export interface ConfigRow {
  id: string
  name: string
  /** The bundle or patch file that brought the row. */
  from: string
  disabled?: boolean | string
  config?: unknown
}

export async function dumpConfig(context: LaunchContext, bin: string, options: ProfileOptions): Promise<ConfigRow[]> {
  const { args } = await writeProfile(context, bin, options, `dump-${randomUUID()}`)
  const { failed, stdout, output } = await runInHome(process.execPath, [bin, ...args, '--dump-config'], {
    ...context,
    env: { ...proxyEnv(context.proxyUrl), DSH_HOME: dshHome(context.home), ...options.env },
  })
  if (failed) throw new Error(`\`dsh --dump-config\` failed:\n${lastLines(output)}`)
  const { parse } = await import('yaml')
  const customTags = [{ tag: 'tag:yaml.org,2002:js', resolve: (source: string) => source }]
  return stdout.split(/^(?=# == )/m).flatMap((section) => {
    const [, from = ''] = /^# == (.*?)(, patched by .*)?$/m.exec(section) ?? []
    return (parse(section, { customTags }) ?? []).map((row: ConfigRow) => ({ ...row, from }))
  })
}
