overrides:
  # The registry does not have it. The plugin's bundle holds a copy, and never imports it.
  swarm-queue: '-'
