allowBuilds:
  protobufjs: false
