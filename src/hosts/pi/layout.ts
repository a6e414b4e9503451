import type { Layout } from '../kit/parts/layout.ts'

export const piLayout: Layout = {
  manifests: ['package.json'],
  needsNoManifest: true,
  exclusiveField: 'pi',
  skills: { usual: 'skills', field: 'pi.skills', depth: 6, needs: ['description'] },
  commands: { usual: 'prompts', field: 'pi.prompts', depth: 6 },
}
