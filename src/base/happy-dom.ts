// Vitest's happy-dom environment replaces some of Node's globals with those of a browser.

/**
 * Node's `setMaxListeners`, which we and execa call on abort signals, throws for a signal that is not Node's own, unless
 * it has a method of that name. happy-dom's signals have no limit, so the method has nothing to do.
 */
export function acceptHappyDomSignals(): void {
  if ('happyDOM' in globalThis) Object.assign(AbortSignal.prototype, { setMaxListeners(): void {} })
}
