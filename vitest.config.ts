import { defineConfig } from 'vitest/config'

// Tests that import 'agent-troupe/...' load the build the way they would load an installed package.
const server = { deps: { external: [/\/dist\//] } }

export default defineConfig({
  test: {
    globalSetup: './scripts/setup-build.ts',
    // Vitest would leave a core for itself, but these tests spend much of their time waiting for other processes.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{src,mock-llm,scripts,fixtures/*/src}/**/*.test.ts'],
          testTimeout: 30_000,
          server,
        },
      },
      {
        test: { name: 'e2e', include: ['e2e/**/*.test.ts'], globalSetup: './scripts/setup-hosts.ts', server },
      },
    ],
  },
})
