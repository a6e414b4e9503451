// An `import` of node:http reads every export, and its `WebSocket` getter loads undici, which takes 20 ms or more.
export const http: typeof import('node:http') = process.getBuiltinModule('node:http')
