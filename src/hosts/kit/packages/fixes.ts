/** The fix for an error that an installed package gives as it loads, if its packaging is the likely cause. */
export function packagingFix(message: string): string | undefined {
  const [, dependency] = /Cannot find package '([^'/@]+|@[^']+)'/.exec(message) ?? []
  if (dependency) {
    return `List ${dependency} under "dependencies" in the plugin's package.json. An install leaves "devDependencies" out.`
  }
  if (/Cannot find module|ENOENT|"exports"/.test(message)) {
    return `Build the plugin, and check that "files" in its package.json covers that file and "exports" names it rightly.`
  }
  return undefined
}
