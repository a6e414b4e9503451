/** Why a wait was cut short. Its message becomes the second line of the wait's failure. */
export class WaitAborted extends Error {
  /** The test itself brought it about, by a stop, a kill or its own end. */
  readonly byTest: boolean

  constructor(sentence: string, byTest = false) {
    super(sentence)
    this.byTest = byTest
  }
}
