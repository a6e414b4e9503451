// Wine 8 lacks the options with which libuv turns on TCP keep-alive, so each connection would fail.
process.binding('tcp_wrap').TCP.prototype.setKeepAlive = () => 0

// Wine 8 lets several servers listen on one named pipe, where Windows refuses the second. The intercom elects its broker
// by that refusal. A file that is open without sharing stands in for it, and is likewise freed when its process ends.
const { createHash } = require('node:crypto')
const { closeSync, constants, mkdirSync, openSync } = require('node:fs')
const { join } = require('node:path')

const NO_SHARING = 0x10000000
const EADDRINUSE = -4091
const locks = join(__dirname, 'locks')
const { prototype } = process.binding('pipe_wrap').Pipe
const { bind, close } = prototype

prototype.bind = function (name, ...rest) {
  mkdirSync(locks, { recursive: true })
  try {
    this.lock = openSync(join(locks, createHash('sha256').update(name).digest('hex')), constants.O_CREAT | NO_SHARING)
  } catch {
    return EADDRINUSE
  }
  return bind.call(this, name, ...rest)
}

prototype.close = function (...args) {
  if (this.lock !== undefined) closeSync(this.lock)
  this.lock = undefined
  return close.apply(this, args)
}
