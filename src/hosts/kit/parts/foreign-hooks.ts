import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { SHARING_HOOKS } from '../../layouts.ts'
import type { Declared, DeclaredPart } from './declared.ts'
import type { Layout } from './layout.ts'

/** Whether a hook's event is not this host's, but that of another whose manifest the folder has too. */
export function isForAnotherHost({ kind, name }: DeclaredPart, { path }: Declared, layout: Layout): boolean {
  if (kind !== 'hooks' || layout.hookEvents?.includes(name)) return false
  return SHARING_HOOKS.some(
    ({ manifests: [own = ''], hookEvents }) => hookEvents?.includes(name) && existsSync(join(path, own)),
  )
}
