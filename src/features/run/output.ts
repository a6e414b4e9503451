import { constants } from 'node:os'
import type { RunResult } from '../../core/types.ts'
import { WaitAborted } from '../../core/wait-aborted.ts'
import type { Evidence } from '../../events/evidence.ts'
import type { Exit } from '../../process/exit.ts'
import { lastTellingLines } from '../../process/telling-lines.ts'

const LIMIT_MIB = 64

type Stream = 'stdout' | 'stderr'

/** All that a program writes until it exits. A daemon that it leaves may go on writing to the same pipes. */
export class CapturedOutput {
  readonly #chunks: Record<Stream, Buffer[]> = { stdout: [], stderr: [] }
  readonly #overflow = Promise.withResolvers<never>()
  readonly overflowed: Promise<never> = this.#overflow.promise
  #room = LIMIT_MIB * 2 ** 20

  constructor() {
    this.overflowed.catch(() => {})
  }

  readonly add = (stream: Stream, chunk: Buffer): void => {
    this.#room -= chunk.length
    if (this.#room >= 0) this.#chunks[stream].push(chunk)
    else this.#overflow.reject(new WaitAborted(`It wrote more than ${LIMIT_MIB} MiB. Send its output to a file.`))
  }

  toResult({ code, signal }: Exit): RunResult {
    this.#room = -1
    const status = code ?? 128 + constants.signals[signal as NodeJS.Signals]
    return { code: status, stdout: this.#text('stdout'), stderr: this.#text('stderr') }
  }

  evidence(): Evidence[] {
    const tail = (stream: Stream): string[] => lastTellingLines(this.#text(stream).slice(-20_000).split('\n'))
    return [
      ['Last stdout', tail('stdout')],
      ['Last stderr', tail('stderr')],
    ]
  }

  #text(stream: Stream): string {
    return Buffer.concat(this.#chunks[stream]).toString()
  }
}
