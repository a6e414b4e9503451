// Runs inside pi, where every error of an extension that pi goes on from passes through one method.
import { reportPluginError } from '../kit/report-error.ts'
import type { PiModules } from './native.ts'

// pi may load this module again for each session.
const WATCHED = Symbol.for('agent-troupe.watched')

/** Reports the errors of all sessions in this process. Returns whether this was the first call. */
export function watchExtensionErrors({ ExtensionRunner: { prototype } }: Pick<PiModules, 'ExtensionRunner'>): boolean {
  if (WATCHED in prototype) return false
  const { emitError } = prototype
  Object.defineProperty(prototype, WATCHED, {})
  prototype.emitError = function (failure) {
    const { extensionPath, event, error, stack = error } = failure
    reportPluginError(`The extension ${extensionPath} failed in ${event}, and pi went on.\n${stack}`)
    emitError.call(this, failure)
  }
  return true
}
