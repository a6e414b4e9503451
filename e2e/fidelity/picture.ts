import { createHash } from 'node:crypto'
import { crc32, deflateSync } from 'node:zlib'

// The most that dsh accepts.
const WIDTH = 2000
const HEIGHT = 200

/** A PNG of noise, which does not compress: it has over a megabyte, as a screenshot may. */
export function makePicture() {
  const rowBytes = 1 + WIDTH * 3
  const rows = createHash('shake128', { outputLength: rowBytes * HEIGHT }).digest()
  // Each row starts with its filter type.
  for (let row = 0; row < HEIGHT; row++) rows[row * rowBytes] = 0
  const header = Buffer.concat([uint32(WIDTH), uint32(HEIGHT), Buffer.from([8, 2, 0, 0, 0])])
  const signature = Buffer.from('89504e470d0a1a0a', 'hex')
  return Buffer.concat([
    signature,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ])
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data])
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))])
}

function uint32(value) {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}
