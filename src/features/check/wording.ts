// A host names the copy in the scratch home. The report names the author's own files.
import { existsSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { troupeInternals } from '../../core/internals.ts'
import type { Troupe } from '../../core/types.ts'
import type { Delivery } from './delivery.ts'
import type { Subject } from './subjects.ts'

const NODES_OWN_FRAME = /^\s+at .*\bnode:.*\n/gm

interface Places {
  /** The folder that is checked. */
  dir: string
  subject: Subject
  /** The copy of the subject's folder. */
  root: string
  delivery?: Delivery
}

export function createWording(
  troupe: Troupe,
  { dir, subject: { path, listing }, root, delivery }: Places,
): { fileOf(file: string): string; tell(text: string): string } {
  const redact = (text: string): string => troupeInternals(troupe)?.redactor.text(text) ?? text
  const toAuthors = (text: string): string => text.replaceAll(redact(root), () => root).replaceAll(root, () => path)
  return {
    fileOf(file) {
      const own = toAuthors(file)
      // A marketplace's entry has stood in for a missing manifest.
      return relative(dir, listing && !existsSync(own) ? listing.file : own).replaceAll(sep, '/') || '.'
    },
    tell(text) {
      const own = toAuthors(text)
        .replace(NODES_OWN_FRAME, '')
        .replaceAll(`file://${dir}/`, () => `${dir}/`)
      const hint = delivery && !own.includes(delivery.rule) && explainMissing(own, path, delivery)
      const lines = [...own.trim().split('\n'), ...(hint ? [hint] : [])]
      // In a command, a path that starts at the working directory is a common fault, so no other may look like one.
      return redact(
        lines.map((line) => line.replaceAll(dir + sep, line.startsWith('Command:') ? '<folder>/' : '')).join('\n'),
      )
    },
  }
}

/** If the text names a file that only its author has, says why users do not. */
function explainMissing(text: string, path: string, delivery: Delivery): string | undefined {
  const named = text.replaceAll(`${path}/`, ' ').match(/[\w@./-]+/g) ?? []
  const lost = named
    .filter((file) => /\w[./]\w/.test(file))
    .map((file) => join(path, file.replace(/\.$/, '')))
    .find((file) => delivery.leavesOut(file))
  return lost && delivery.explain(lost)
}
