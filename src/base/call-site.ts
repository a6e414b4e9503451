/** An error with this message, whose stack points to where `site` was made: the user's line, and not a timer of ours. */
export function at(site: Error, message: string): Error {
  const error = new Error(message)
  const frames = (site.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line))
  error.stack = [`Error: ${message}`, ...frames].join('\n')
  return error
}
