const FAILED_EXTENSION = /Failed to load extension "(.*?)": (?:Failed to load extension: )?(.*)/

export function explainBoot(stderr: string): { cause: string; fix: string } | undefined {
  const [, path, message] = FAILED_EXTENSION.exec(stderr) ?? []
  if (path === undefined) return undefined
  return {
    cause: `The extension ${path} failed to load: ${message}`,
    fix: message?.startsWith('Cannot find module')
      ? 'Install its dependencies: an install leaves `devDependencies` out. A package folder also needs `pi.extensions` in its package.json, or an index file.'
      : 'Mend that extension, or take it out of `plugins`.',
  }
}
