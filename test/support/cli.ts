import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'

const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url))

/** Starts the built `troupe` in `dir`, where it finds no host but one that `env` leads it to. */
export function startCli(dir, args, env = {}) {
  return execa(process.execPath, [MAIN, ...args], {
    cwd: dir,
    env: { TROUPE_CACHE_DIR: join(dir, 'cache'), npm_config_prefix: join(dir, 'global'), ...env },
    extendEnv: false,
    reject: false,
  })
}

/** Resolves when a running process has printed `text`. Call it before the first `await` after the start. */
export function printed(child, text) {
  let output = ''
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      output += chunk
      if (output.includes(text)) resolve()
    })
    child.then(({ stderr }) => reject(new Error(`It ended without printing "${text}":\n${output}${stderr}`)))
  })
}
