// A small full-screen program.
import { emitKeypressEvents } from 'node:readline'

const { stdin, stdout } = process
const items = ['Tea', 'Coffee']
let at = 0
let chosen

function draw() {
  const lines = chosen
    ? [`You chose ${chosen}`]
    : ['Pick one', ...items.map((item, i) => `${i === at ? '>' : ' '} ${item}`)]
  stdout.write(
    `\x1b[2J\x1b[H${lines.join('\n')}${process.argv.includes('--size') ? `\n${stdout.getWindowSize()}` : ''}`,
  )
}

emitKeypressEvents(stdin)
stdin.setRawMode(true).on('keypress', (_, { name, ctrl }) => {
  if (ctrl && name === 'c') process.exit(3)
  if (name === 'down') at = 1
  if (name === 'return') chosen = items[at]
  draw()
})
stdout.on('resize', draw)
draw()
