import { join } from 'node:path'
import { dsh } from 'agent-troupe/dsh'

const plugin = new URL('../../../fixtures/fidelity/dsh.js', import.meta.url)
// dsh's default model takes no pictures.
const seesPictures = {
  id: 'llm-deepseek',
  config: { models: [{ id: 'deepseek-v4-flash', inputModalities: ['text', 'image'] }] },
}
const overlay = [seesPictures, { id: 'session-title-llm', disabled: true }]
const withPlugin = [...overlay, { insert: [{ id: 'fidelity', name: plugin }] }]

export default {
  host: dsh({ plugins: [plugin], overlay: [seesPictures] }),
  plainCommand: ({ bin, home, url, hasPlugin }) => ({
    command: [process.execPath, bin, '--profile', 'headless', '--patch', join(home, 'overlay.json')],
    env: { DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: 'mock', DSH_TELEMETRY_DISABLED: '1' },
    files: { 'overlay.json': JSON.stringify(hasPlugin ? withPlugin : overlay) },
  }),
  pluginTool: 'checks',
  builtInCalls: [
    { name: 'read', args: { file_path: 'notes.txt' }, result: /milk and honey/ },
    { name: 'grep', args: { pattern: 'honey' }, result: /notes\.txt/ },
    { name: 'write', args: { file_path: 'list.txt', content: 'bread and jam\n' }, result: /list\.txt/ },
    { name: 'edit', args: { file_path: 'list.txt', old_string: 'jam', new_string: 'butter' }, result: /list\.txt/ },
    { name: 'bash', args: { command: 'cat list.txt', description: 'Show the list' }, result: /bread and butter/ },
    { name: 'read_image', args: { file_path: 'picture.png' }, result: /image\/png/ },
  ],
}
