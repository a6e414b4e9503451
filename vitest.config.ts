import { defaultExclude, defineConfig } from 'vitest/config'

// Whatever the shell has, no test here spends money. Those of live mode turn it on for a local server.
process.env.TROUPE_LIVE = '0'

// Tests that import 'agent-troupe/...' load the build the way they would load an installed package.
const server = { deps: { external: [/\/dist\//] } }

const FOLDERS = '{src,mock-llm,scripts,test,fixtures/*/src}'
const ALL = `${FOLDERS}/**/*.test.ts`
const INTEGRATION = `${FOLDERS}/**/*.integration.test.ts`
const withoutHosts = { testTimeout: 30_000, server }

// Each has a folder in e2e/ and a command of its own, so that a plain `pnpm test:e2e` stays quick.
const SUITES = ['install', 'dod', 'panel', 'tui', 'fidelity', 'wild']
const onHosts = { globalSetup: './scripts/setup-hosts.ts', server }

export default defineConfig({
  test: {
    globalSetup: ['./scripts/setup-build.ts', './scripts/setup-litter.ts'],
    // Vitest would leave a core for itself, but these tests spend much of their time waiting for other processes.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: [ALL], exclude: [...defaultExclude, INTEGRATION], ...withoutHosts } },
      { test: { name: 'integration', include: [INTEGRATION], ...withoutHosts } },
      { test: { name: 'e2e', include: ['e2e/*.test.ts'], ...onHosts } },
      ...SUITES.map((name) => ({ test: { name, include: [`e2e/${name}/**/*.test.ts`], ...onHosts } })),
    ],
  },
})
