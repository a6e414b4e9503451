// scripts/windows.ts runs this under Wine, in a project that has installed the packed product.
import { join } from 'node:path/posix'

const root = process.cwd().replaceAll('\\', '/')

export default {
  // The WebAssembly build of Vite's resolver does not understand a drive letter.
  plugins: [
    {
      name: 'own-files',
      enforce: 'pre',
      resolveId(id, importer) {
        if (id.startsWith('/e2e/')) return join(root, id)
        return importer && id.startsWith('./') ? join(importer, '..', id) : undefined
      },
    },
  ],
  test: {
    include: ['e2e/**/*.test.ts'],
    provide: { hosts: ['pi'], isQuick: false, agentEnv: { NODE_OPTIONS: process.env.NODE_OPTIONS } },
    testNamePattern: /^(?!dsh with dsh)/,
    testTimeout: 120_000,
    reporters: 'verbose',
  },
}
