export function explainBoot(_stderr: string): { cause: string; fix: string } | undefined {
  return undefined
}
