import { homedir } from 'node:os'

/** The home of whoever runs the tests. A container's user has none if it has no passwd entry and no `HOME`. */
export function userHome(): string | undefined {
  try {
    return homedir() || undefined
  } catch {
    return undefined
  }
}
