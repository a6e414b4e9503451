import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dsh } from 'agent-troupe/dsh'
import { pack } from 'agent-troupe/packaging'
import { expect, test } from 'agent-troupe/vitest'
import { onTestFinished } from 'vitest'
import { copyIntercom } from './intercom.ts'

/** A registry on this machine that has one package. */
async function serve({ path, manifest }) {
  const bytes = readFileSync(path)
  const requests = []
  const server = createServer((request, response) => {
    requests.push(request.url)
    const dist = {
      tarball: `${url}/package.tgz`,
      integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}`,
    }
    const { name, version } = manifest
    const time = { [version]: '2020-01-01T00:00:00Z' }
    const index = { name, time, 'dist-tags': { latest: version }, versions: { [version]: { ...manifest, dist } } }
    response.end(request.url === '/package.tgz' ? bytes : JSON.stringify(index))
  })
  onTestFinished(() => void server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  return { url, requests }
}

test('a dependency is fetched only with `online`, and its install script runs only with `allowBuild`', async ({
  troupe,
}) => {
  const helper = copyIntercom(troupe, {
    manifest: (json) =>
      Object.assign(json, {
        name: 'helper',
        exports: './lib/built.js',
        scripts: { postinstall: 'node lib/build.cjs' },
      }),
    files: { 'lib/build.cjs': () => "require('node:fs').writeFileSync('lib/built.js', '')" },
  })
  const plugin = copyIntercom(troupe, {
    manifest: (json) => Object.assign(json, { dependencies: { helper: json.version } }),
    files: { 'lib/dsh.js': (code) => `import 'helper'\n${code}` },
  })
  const [registry, { path }] = await Promise.all([pack(troupe, helper).then(serve), pack(troupe, plugin)])
  const env = { pnpm_config_registry: registry.url, NO_PROXY: '127.0.0.1' }
  const boot = (name, entry) =>
    troupe.spawn({ [name]: { host: dsh({ profile: 'minimal', plugins: [entry], env }), script: [] } })

  await expect(boot('offline', path)).rejects.toThrow(/helper.*\{ path, online: true \}/s)
  expect(registry.requests).toEqual([])
  await expect(boot('unbuilt', { path, online: true })).rejects.toThrow(/an install script.*allowBuild: true/s)
  const { built } = await boot('built', { path, online: true, allowBuild: true })

  expect(await built.api.tools()).toMatchObject([{ name: 'intercom' }])
})
