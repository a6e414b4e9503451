import { embed } from '../embeddings.ts'
import { asArray, asRecord, asString, MalformedRequest } from '../malformed.ts'
import { textTokens } from '../tokens.ts'

export function answerEmbeddings(body: string): object {
  const { model = '', input, dimensions, encoding_format: encoding } = asRecord(JSON.parse(body), 'the body')
  const size = dimensions ?? (String(model).endsWith('-large') ? 3072 : 1536)
  // An input is a text or a list of token numbers, and a request has one of them or a list.
  const isOne = typeof input === 'string' || (Array.isArray(input) && typeof input[0] === 'number')
  const texts = (isOne ? [input] : asArray(input, 'input')).map((each, index) =>
    Array.isArray(each) ? each.join(' ') : asString(each, `input[${index}]`),
  )
  if (texts.length === 0 || texts.includes('')) throw new MalformedRequest('input', 'text that is not empty', input)

  const data = texts.map((text, index) => {
    const vector = embed(text, size)
    const embedding = encoding === 'base64' ? Buffer.from(vector.buffer).toString('base64') : [...vector]
    return { object: 'embedding', index, embedding }
  })
  const tokens = textTokens(texts.join('').length)
  return { object: 'list', data, model, usage: { prompt_tokens: tokens, total_tokens: tokens } }
}
