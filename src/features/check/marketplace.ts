// Installs a marketplace with its host's own commands, as its users do.
import { basename, join, relative } from 'node:path'
import { lastLines } from '../../sandbox/run.ts'
import { openTroupe } from '../open-troupe.ts'
import { DEADLINES } from './check-subject.ts'
import { copyDelivered } from './copy.ts'
import type { Delivery } from './delivery.ts'
import { findExcuse } from './excuses.ts'
import { OFFLINE } from './exercise.ts'
import type { FoundFault } from './report.ts'
import type { Subject } from './subjects.ts'
import { createWording } from './wording.ts'

// The owner of a reserved name can only show that from their repository, and an entry may be listed before it is ready.
const MAY_BE_MEANT = /is reserved for official|not available for install/

/** `subjects` are the plugins of one marketplace on one host. Resolves with what the host refuses. */
export async function installMarketplace(subjects: readonly Subject[], delivery: Delivery): Promise<FoundFault[]> {
  const [subject] = subjects as [Subject]
  const { host, listing } = subject
  const { dir } = delivery
  if (!listing || !host.marketplaceArgs || delivery.leavesOut(listing.file)) return []
  const title = `check the marketplace ${listing.name} on ${host.program.name}`
  const troupe = await openTroupe(DEADLINES, { title, id: `${dir} ${title}`, root: process.cwd() })
  const root = join(troupe.home, 'marketplace', basename(dir))
  const { tell } = createWording(troupe, { dir, subject: { ...subject, path: dir }, root, delivery })
  const refusals: string[] = []
  try {
    copyDelivered(dir, delivery, root)
    const { user } = await troupe.spawn({
      user: { host: await host.create(), spawnedBy: 'test', allowNoLaunch: true, allowRefusedNetwork: true },
    })
    async function succeeds(args: readonly string[], folder = dir): Promise<boolean> {
      const { code, stdout, stderr } = await troupe.run(user.executable, args, {
        env: OFFLINE,
        allowRefusedNetwork: true,
      })
      const said = lastLines(`${stdout}\n${stderr}`)
      const commandLine = [host.command, ...args].join(' ').replace(root, '<folder>')
      const cause = delivery.leavesOut(folder) ? `\n${delivery.explain(folder)}` : ''
      if (code !== 0 && !MAY_BE_MEANT.test(said) && !findExcuse(said, subject))
        refusals.push(tell(`\`${commandLine}\` fails:\n${said}${cause}`))
      return code === 0
    }
    const { add, install } = host.marketplaceArgs(root, listing.name)
    if (add === undefined || (await succeeds(add)))
      for (const each of subjects) await succeeds(install(String(each.listing?.fields.name)), each.path)
    troupe.noteFailures(refusals.map((text) => new Error(text)))
  } finally {
    await troupe.finish('skipped').catch(() => {})
  }
  const trace = troupe.endTrace(refusals.length > 0 ? 'failed' : 'passed')?.dir
  return refusals.map((text) => ({ file: relative(dir, listing.file), text, trace }))
}
