# A project of its own, so that the peers stay out of the root package.
autoInstallPeers: false
