import { packagingFix } from '../kit/packages/fixes.ts'
import { MCP_CLIENT } from './mcp.ts'
import { type Profile, profileWith } from './profiles.ts'

const FAILED_ROW = /loader entry \S+ \((file:[^\s]+|[^\s:]+)\): (?!failed to \w+ loader entry)(.*)/
const PENDING_ROW = /^(\S+): pending \(waiting for services?: (.*)\)$/gm
const MISSING_PATCH = /failed to read overlay (.*?): Error: ENOENT/
const MISSING_HALF = /- package: (\S+)\n\s+path: (.*)/
const BAD_HALF = /other failures:\n\s+- client-modules: (.*)/
const INSTALLED = /troupe-[^/]+-installed\/node_modules\//
const READ_AS_COMMONJS = /Unexpected token 'export'|Cannot use import statement outside a module/
const STACK_FRAME = /^ {4}at .*$/gm

/** dsh prints a failed boot as one error, wrapped several times over. This finds the plugin's own in it. */
export function explainBoot(stderr: string, profile: Profile): { cause: string; fix: string } | undefined {
  const pending = [...stderr.matchAll(PENDING_ROW)]
  const [, waiting, services] = pending[0] ?? []
  const larger = profileWith(
    pending.flatMap(([, , names]) => names?.split(', ') ?? []),
    profile,
  )
  if (larger) {
    return {
      cause: `The plugin ${waiting} needs a service that the profile '${profile}' leaves out: ${services}`,
      fix: `Use dsh({ profile: '${larger}' }).`,
    }
  }
  if (waiting) {
    return {
      cause: `The plugin ${waiting} needs a service that nothing provides: ${services}`,
      fix: "Add the plugin that provides it to `plugins`, or correct the plugin's `inject`.",
    }
  }
  const [, owner, half] = MISSING_HALF.exec(stderr) ?? []
  const [, cause = half && `The browser half of ${owner} is missing: ${half}`] = BAD_HALF.exec(stderr) ?? []
  if (cause) {
    return {
      cause,
      fix: `In the plugin's package.json, check "dsh.client", and that exports["./client"] names a built file that "files" covers.`,
    }
  }
  const [, failed, message] = FAILED_ROW.exec(stderr) ?? []
  if (failed === MCP_CLIENT)
    return { cause: `An MCP server did not start: ${message}`, fix: 'Check its entry in `mcpServers`.' }
  if (failed) {
    const frames = (stderr.match(STACK_FRAME) ?? []).filter(
      (frame) => !/node_modules|node:|<anonymous>|\/#/.test(frame.replace(INSTALLED, '')),
    )
    return {
      cause: [`The plugin ${failed} failed to load: ${message}`, ...new Set(frames.slice(0, 3))].join('\n'),
      fix: fixFor(message ?? ''),
    }
  }
  const [, patch] = MISSING_PATCH.exec(stderr) ?? []
  if (patch) {
    return {
      cause: `A plugin's bundle patch is missing: ${patch}`,
      fix: 'Check that "files" in its package.json covers the file that "dsh.bundle.patch" names.',
    }
  }
  if (stderr.includes('requires the Cordis HMR service')) {
    return {
      cause: 'This copy of dsh was installed with newer Cordis packages than it works with.',
      fix: 'Remove it, and run: npx troupe install dsh',
    }
  }
  return undefined
}

function fixFor(message: string): string {
  if (READ_AS_COMMONJS.test(message)) return 'Set "type": "module" in its package.json, or name the file .mjs.'
  return packagingFix(message) ?? 'Mend that plugin, or take it out of `plugins`.'
}
