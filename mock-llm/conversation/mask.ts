const SECRET_NAME = /(?:^|[-_])(?:authorization|cookie|(?:api)?key|token|secret|password)$/i
const MASK = '***'

export function maskHeaders(headers: Readonly<Record<string, string | string[] | undefined>>): Record<string, string> {
  const masked: Record<string, string> = {}
  for (const name in headers) {
    const value = String(headers[name])
    masked[name] = SECRET_NAME.test(name) ? `${/^(?:Bearer|Basic) /i.exec(value)?.[0] ?? ''}${MASK}` : value
  }
  return masked
}

export function maskQuery(path: string): string {
  if (!path.includes('=')) return path
  return path.replace(/([?&])([^=&]+)=[^&]*/g, (pair, separator: string, name: string) =>
    SECRET_NAME.test(name) ? `${separator}${name}=${MASK}` : pair,
  )
}
