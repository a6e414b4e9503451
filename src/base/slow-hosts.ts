// Tells the test runner's integration that a file uses a slow host. Neither imports the other, and either may load first.
let slowest = 1
let listener: ((factor: number) => void) | undefined

/** For the entry point of a host with a `timeoutFactor`, as it is imported. */
export function noteSlowHost(factor: number): void {
  slowest = Math.max(slowest, factor)
  listener?.(slowest)
}

/** Calls `onChange` with the greatest factor so far: now, and whenever another slow host is imported. */
export function followSlowHosts(onChange: (factor: number) => void): void {
  listener = onChange
  onChange(slowest)
}
