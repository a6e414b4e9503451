import { setImmediate, setTimeout } from 'node:timers/promises'

// After this many bytes of a chunk, the rest go without a pause, or a large message would take minutes.
const PAUSED_BYTES = 256

export interface Conditions {
  delay: number
  split: boolean
}

type Pass = (piece: Buffer | null, whole?: Buffer) => Promise<Error | null | undefined> | undefined

interface Parcel {
  /** `null` is the end of the stream. */
  data: Buffer | null
  arrived: number
  done?(error?: Error | null): void
}

/** One direction of a connection. It holds data back, or passes it on a byte at a time, and keeps its order. */
export class Pipe {
  readonly #parcels: Parcel[] = []
  readonly #conditions: () => Conditions
  readonly #pass: Pass
  readonly #pause: number
  #held = 0

  /**
   * `pass` gets each piece, and with the first piece of a chunk the `whole` of it. `pause` is the time between single
   * bytes, in which a reader in another process gets its turn.
   */
  constructor(conditions: () => Conditions, pause: number, pass: Pass) {
    this.#conditions = conditions
    this.#pause = pause
    this.#pass = pass
  }

  /** Whether new data can go straight through. */
  get isClear(): boolean {
    const { delay, split } = this.#conditions()
    return this.#parcels.length === 0 && delay === 0 && !split
  }

  add(data: Buffer | null, done?: Parcel['done']): void {
    this.#held += data?.length ?? 0
    if (this.#parcels.push({ data, arrived: performance.now(), done }) === 1) void this.#run()
  }

  /** Throws away what is held, and returns how many bytes that was. */
  drop(): number {
    const held = this.#held
    this.#held = 0
    for (const { done } of this.#parcels.splice(0)) done?.()
    return held
  }

  async #run(): Promise<void> {
    for (let parcel = this.#parcels[0]; parcel; parcel = this.#parcels[0]) {
      // The delay is read again and again, so that its end lets everything through at once.
      while (this.#parcels[0] === parcel && performance.now() < parcel.arrived + this.#conditions().delay)
        await setTimeout(5)
      const error = await this.#send(parcel)
      if (this.#parcels[0] !== parcel) return
      this.#parcels.shift()
      const hasMore = this.#parcels.length > 0
      parcel.done?.(error)
      // `done` may have added a parcel, which then started a run of its own.
      if (!hasMore) return
    }
  }

  async #send(parcel: Parcel): Promise<Error | null | undefined> {
    const { data } = parcel
    if (data === null) return this.#parcels[0] === parcel ? this.#pass(null) : undefined
    for (let at = 0; at < data.length && this.#parcels[0] === parcel; ) {
      const { split } = this.#conditions()
      const piece = data.subarray(at, split ? at + 1 : undefined)
      this.#held -= piece.length
      const error = await this.#pass(piece, at === 0 ? data : undefined)
      if (error) return error
      at += piece.length
      if (split) await (this.#pause > 0 && at < PAUSED_BYTES ? setTimeout(this.#pause) : setImmediate())
    }
    return undefined
  }
}
