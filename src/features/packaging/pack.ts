import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { readTarball, type Tarball } from '../../hosts/kit/packages/tarball.ts'
import { runPackagingJob } from './job.ts'

/**
 * Packs a plugin into the scratch home with `npm pack`, which runs its `prepack` and `prepare` scripts.
 *
 * @example
 * const tarball = await pack(troupe, '.')
 * const host = dsh({ plugins: [tarball.path] })
 */
export function pack(troupe: { home: string }, folder: string | URL): Promise<Tarball> {
  return runPackagingJob('pack', troupe, folder, async ({ source, target, run }) => {
    // Without --force, npm refuses a package whose devEngines name another manager.
    await run(source, 'npm', 'pack', '--force', '--loglevel=warn', '--pack-destination', target)
    const [file = ''] = await readdir(target)
    return readTarball(join(target, file))
  })
}
