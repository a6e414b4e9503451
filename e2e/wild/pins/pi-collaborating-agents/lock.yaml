lockfileVersion: '9.0'

settings:
  autoInstallPeers: false
  excludeLinksFromLockfile: false

importers:

  .:
    dependencies:
      '@baochunli/pi-collaborating-agents':
        specifier: 0.4.6
        version: 0.4.6

packages:

  '@baochunli/pi-collaborating-agents@0.4.6':
    resolution: {integrity: sha512-OTUkOHjfsoaFH0xa3XT9Ii3pcn0q4puwcd95hVs+PU3EQjuywN2oWMsKAdMNzg3GGNln//3h0cr059XZ5AQdaQ==}
    peerDependencies:
      '@mariozechner/pi-ai': '*'
      '@mariozechner/pi-coding-agent': '*'
      '@mariozechner/pi-tui': '*'
      '@sinclair/typebox': '*'

snapshots:

  '@baochunli/pi-collaborating-agents@0.4.6': {}
