// What both versions of opencode share.
export const plugin = new URL('../../../fixtures/fidelity/opencode.js', import.meta.url)

// Each of these would use the network.
const OFF = ['MODELS_FETCH', 'AUTOUPDATE', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS', 'FREE_MODELS']

export function plainSetup(home, hasPlugin, config) {
  return {
    env: {
      ...Object.fromEntries(OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      OPENCODE_TEST_MANAGED_CONFIG_DIR: `${home}/managed`,
      npm_config_offline: 'true',
    },
    files: {
      '.config/opencode/opencode.json': JSON.stringify({ model: 'mock/m', share: 'disabled', ...config }),
      ...(hasPlugin && {
        '.config/opencode/plugins/fidelity.js': `export { default } from ${JSON.stringify(plugin)}\n`,
      }),
    },
  }
}
