// Wine 8 lacks the options with which libuv turns on TCP keep-alive, so each connection would fail.
process.binding('tcp_wrap').TCP.prototype.setKeepAlive = () => 0
