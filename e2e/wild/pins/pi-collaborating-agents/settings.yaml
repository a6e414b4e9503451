# pi provides the packages that its extensions import.
autoInstallPeers: false
