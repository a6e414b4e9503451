import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { traceArrows } from '../arrows.ts'
import type { Trace } from '../format.ts'
import type { Index, PageTrace, Unreadable } from './data.ts'
import { indexEntries } from './index-entries.ts'

/** One page that needs no other file. The traces are in it as JSON only, and its script draws them. */
export function toHtml(traces: readonly Trace[], unreadable: readonly Unreadable[] = []): string {
  // scripts/build.mjs makes both from page/.
  const script = asset('page.js')
  const style = asset('page.css')
  const policy = [
    "default-src 'none'",
    `script-src '${hash(script)}'`,
    `style-src '${hash(style)}'`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ]
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<title>Traces</title>',
    `<style>${style}</style>`,
    '<body>',
    '<noscript>This page draws its traces with JavaScript.</noscript>',
    embed('index', { entries: indexEntries(traces), unreadable } satisfies Index),
    ...traces.map((trace, index) => embed(`trace-${index + 1}`, pageTrace(trace))),
    `<script>${script}</script>`,
    '',
  ].join('\n')
}

// Named field by field, so that what else a caller keeps on a trace, such as its path, stays out of the page.
function pageTrace(trace: Trace): PageTrace {
  const { header, records, status, notice } = trace
  return { header, records, status, notice, arrows: traceArrows(trace) }
}

// Without a `<`, no text can close the element or open a comment in it.
function embed(id: string, data: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`
}

// A browser hashes the text after it has normalised line ends, which a checkout on Windows may have changed.
function asset(name: string): string {
  return readFileSync(new URL(name, import.meta.url), 'utf8').replaceAll('\r\n', '\n')
}

function hash(text: string): string {
  return `sha256-${createHash('sha256').update(text).digest('base64')}`
}
