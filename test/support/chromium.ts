import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
// On macOS and Windows a browser is not on PATH.
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
]

export const NO_CHROMIUM = `No Chromium: none of ${NAMES.join(', ')} is on PATH. Install one, or set CHROMIUM_BIN.`

export const chromiumPath =
  process.env.CHROMIUM_BIN ||
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)))
    .concat(PLACES)
    .find(existsSync)

export function launchChromium() {
  if (!chromiumPath) throw new Error(NO_CHROMIUM)
  const quiet = ['background-networking', 'component-update', 'gpu', 'quic', 'sync'].map((name) => `--disable-${name}`)
  return chromium.launch({ executablePath: chromiumPath, args: ['--no-first-run', ...quiet] })
}
