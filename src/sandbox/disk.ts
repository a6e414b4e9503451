import { statfsSync } from 'node:fs'
import { dirname } from 'node:path'

// A host unpacks about this much as it boots, and may delete it again when it fails.
const LOW_BYTES = 16 * 1024 * 1024
const FIX = 'Free some space there, or set TMPDIR to another folder.'

/** A sentence for a failure's message, if the disk that holds the scratch home is full or nearly so. */
export function lowSpaceNote(home: string): string | undefined {
  try {
    const { bavail, bsize, blocks, files, ffree } = statfsSync(home)
    const where = `in ${dirname(home)}, which holds the scratch home`
    // Some file systems report 0 for a total that they do not keep.
    if (files > 0 && ffree === 0) return `No more files can be created ${where}. ${FIX}`
    if (blocks === 0 || bavail * bsize >= LOW_BYTES) return undefined
    return `Only ${Math.floor((bavail * bsize) / 1024)} KB are free ${where}. ${FIX}`
  } catch {
    return undefined
  }
}

/** Node's error for a write to a full disk has no path. This gives one that has, and returns any other error as it is. */
export function explainFullDisk(error: unknown, home: string): unknown {
  const { code = '', message } = (error ?? {}) as NodeJS.ErrnoException
  if (!['ENOSPC', 'EDQUOT'].includes(code)) return error
  return new Error(`${message}\nThe scratch home is in ${dirname(home)}. ${FIX}`, { cause: error })
}
