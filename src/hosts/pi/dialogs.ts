import { randomUUID } from 'node:crypto'
import type { DialogOptions, PiUi } from './native.ts'
import { REPORT_KEY, type Report } from './report.ts'

/** A question of an extension that takes a string for its answer. */
export interface PiDialog {
  method: 'select' | 'input' | 'editor'
  title: string
  /** The choices of a `select`. */
  options?: string[]
}

export function report(ui: PiUi, what: Report): void {
  ui.setStatus(REPORT_KEY, JSON.stringify(what))
}

/** Stands in for the person at pi's dialogs. Runs inside pi, which reads no answer from stdin while it starts. */
export class Dialogs {
  /** False while pi starts or shuts down, when a test has no way to answer. */
  canBeAnswered = false
  /** The names of the tools that are running, by call. */
  readonly tools = new Map<string, string>()
  readonly #open = new Map<string, (allowed: boolean) => void>()

  wrap(ui: PiUi, ask: (dialog: PiDialog) => Promise<string | undefined>): PiUi {
    const show = async (dialog: PiDialog): Promise<string | undefined> => {
      const answer = await ask(dialog)
      report(ui, { type: 'native', name: 'dialog', data: { ...dialog, answer } })
      return answer
    }
    return Object.assign(ui, {
      confirm: (title, message, options) => this.#confirm(ui, title, message, options),
      select: (title, options) => show({ method: 'select', title, options }),
      input: (title) => show({ method: 'input', title }),
      editor: (title) => show({ method: 'editor', title }),
    } satisfies Partial<PiUi>)
  }

  answer(id: string, allowed: boolean): void {
    this.#open.get(id)?.(allowed)
  }

  denyAll(): void {
    for (const close of this.#open.values()) close(false)
  }

  #confirm(ui: PiUi, title: string, message: string, { signal, timeout }: DialogOptions = {}): Promise<boolean> {
    if (!this.canBeAnswered || signal?.aborted) {
      report(ui, { type: 'native', name: 'dialog', data: { method: 'confirm', title, message, answer: false } })
      return Promise.resolve(false)
    }
    const id = randomUUID()
    // pi does not say on whose behalf an extension asks.
    const [tool = title, ...others] = new Set(this.tools.values())
    report(ui, { type: 'permission.ask', id, tool: others.length > 0 ? title : tool, details: { title, message } })
    return new Promise((resolve) => {
      const deny = (): void => this.answer(id, false)
      const timer = timeout ? setTimeout(deny, timeout) : undefined
      signal?.addEventListener('abort', deny)
      this.#open.set(id, (allowed) => {
        this.#open.delete(id)
        clearTimeout(timer)
        signal?.removeEventListener('abort', deny)
        report(ui, { type: 'permission.reply', id, allowed })
        resolve(allowed)
      })
    })
  }
}
