/** Why a wait was cut short. Its message becomes the second line of the wait's failure. */
export class WaitAborted extends Error {
  /** The test itself caused it, by stopping or killing the agent, or by ending. */
  readonly byTest: boolean

  constructor(sentence: string, byTest = false) {
    super(sentence)
    this.byTest = byTest
  }
}
