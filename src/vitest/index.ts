import { expect } from 'vitest'
import { matchers, type TroupeMatchers } from './matchers.ts'
import { raiseDefaultTimeout } from './timeout.ts'

declare module 'vitest' {
  interface Matchers<R, T> extends TroupeMatchers {}
}

expect.extend(matchers)
raiseDefaultTimeout()

export { test } from './explore.ts'
export { expect }
