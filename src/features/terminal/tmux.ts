import { spawnSync } from 'node:child_process'
import { globSync, lstatSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import type { Extension } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import { isInside } from '../../sandbox/files.ts'
import { drawScreenshot } from '../trace/screenshots.ts'

const PANE = '#{pane_id} #{pane_width} #{pane_height} #{session_name}:#{window_index}.#{pane_index}'
const SHOWN_PANES = 12
const SHOWN_ROWS = 40
/** A server that is frozen never answers. */
const ANSWER_MS = 2000

/** Adds the screen of each tmux pane to a failure. A worker that is stuck in a dialog shows in no other way. */
export function showTmuxPanes({ sandbox, redactor }: TroupeInternals): Extension {
  const drawPanes = (socket: string): string[] => {
    const panes = ask(socket, 'list-panes', '-a', '-F', PANE).split('\n').filter(Boolean)
    const screens = panes.slice(0, SHOWN_PANES).flatMap((pane) => {
      const [id = '', cols, rows, ...name] = pane.split(' ')
      // -J joins the rows of a wrapped line, so that a secret in it is recognised.
      const lines = redactor.acrossRows(redactor.text(ask(socket, 'capture-pane', '-p', '-J', '-t', id))).split('\n')
      const shown = lines.map((line) => line.trimEnd()).filter(Boolean)
      const text = shown.slice(-SHOWN_ROWS).join('\n')
      return drawScreenshot({ name: name.join(' '), cols: Number(cols), rows: Number(rows), text })
    })
    return panes.length > SHOWN_PANES ? [...screens, `and ${panes.length - SHOWN_PANES} more`] : screens
  }
  return { troupeEvidence: () => [['tmux panes', socketsIn(sandbox.home).flatMap(drawPanes)]] }
}

/** The sockets under the troupe's TMUX_TMPDIR. A link there could lead to a server of the user's. */
function socketsIn(home: string): string[] {
  try {
    return globSync('tmp/tmux-*/*', { cwd: home })
      .map((path) => join(home, path))
      .filter((path) => lstatSync(path).isSocket() && isInside(realpathSync(home), realpathSync(path)))
  } catch {
    // The home is being removed.
    return []
  }
}

/** Gives no text if tmux is not installed, or the server has ended. */
function ask(socket: string, ...command: string[]): string {
  const options = {
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
    timeout: ANSWER_MS,
    killSignal: 'SIGKILL',
  } as const
  return spawnSync('tmux', ['-u', '-S', socket, ...command], options).stdout ?? ''
}
