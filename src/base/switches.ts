/** Whether a variable such as TROUPE_DEBUG is set to something that means yes. */
export function isOn(variable: string): boolean {
  return !['', '0', 'false', 'off', 'no'].includes(process.env[variable]?.toLowerCase() ?? '')
}
