// A preload for the packs under test. Their update checks and their installs of native code never start.
import childProcess from 'node:child_process'
import https from 'node:https'
import { syncBuiltinESMExports } from 'node:module'
import { PassThrough } from 'node:stream'

const isLocal = (url) => !/^https:/.test(url)
const offline = () => new Error('The test keeps this pack offline')
const { request } = https
const { execSync } = childProcess
const { fetch } = globalThis

https.request = (url, ...rest) =>
  isLocal(url) ? request(url, ...rest) : Object.assign(new PassThrough().destroy(offline()), { setTimeout() {} })
globalThis.fetch = (url, ...rest) => (isLocal(url) ? fetch(url, ...rest) : Promise.reject(offline()))
childProcess.execSync = (command, ...rest) => {
  if (/^npm /.test(command)) throw offline()
  return execSync(command, ...rest)
}
syncBuiltinESMExports()
// context-mode would look for its server's marker in /tmp.
process.env.CONTEXT_MODE_MCP_SENTINEL_DIR = process.env.TMPDIR
