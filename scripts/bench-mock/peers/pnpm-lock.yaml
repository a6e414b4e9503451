lockfileVersion: '9.0'

settings:
  autoInstallPeers: false
  excludeLinksFromLockfile: false

importers:

  .:
    dependencies:
      '@copilotkit/aimock':
        specifier: 1.44.0
        version: 1.44.0
      '@deepseek-ai/dsh-llm-mock-server':
        specifier: 0.0.1-rc.1
        version: 0.0.1-rc.1

packages:

  '@copilotkit/aimock@1.44.0':
    resolution: {integrity: sha512-3OTwrUmfEsK0cRre7m10m42Dyg97eAMcPVlPaqOBXyZPi14LM4R4D3Hb+mpihLSRSFQ40iF2AMfXbOaijs/h6Q==}
    engines: {node: '>=20.15.0'}
    hasBin: true
    peerDependencies:
      jest: '>=29'
      vitest: '>=3'
    peerDependenciesMeta:
      jest:
        optional: true
      vitest:
        optional: true

  '@deepseek-ai/dsh-llm-mock-server@0.0.1-rc.1':
    resolution: {integrity: sha512-qsbIlGm3LfdWNGt6XXcsBk0NFd8uX6E3TmfYnxR2O3UCKaLHuSE8WbQB0/eE/u7cFbuuEsqw5vRBE9k0teDH3g==}
    peerDependencies:
      '@deepseek-ai/cordis': ^4.0.1-rc.1
      '@deepseek-ai/dsh-invariants': ^0.0.1-rc.1

snapshots:

  '@copilotkit/aimock@1.44.0': {}

  '@deepseek-ai/dsh-llm-mock-server@0.0.1-rc.1': {}
