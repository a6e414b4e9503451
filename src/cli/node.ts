/** Package managers only warn about `engines`, and an older Node would fail deep inside a dependency. */
export function checkNode(): void {
  const version = process.versions.node
  const [major = 0, minor = 0] = version.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return
  throw new Error(`agent-troupe needs Node 22.19 or a later 22, or Node 24 and up. This is Node ${version}.`)
}
