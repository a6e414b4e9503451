import { expect, test } from 'vitest'
import { setUpVendors } from '../testing/vendors.ts'

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0)

test('texts that share words are close, in any mock, encoding and format', async () => {
  const { client, llm } = await setUpVendors([])
  const { gemini } = await setUpVendors([])
  const input = ['Buy oat milk', 'buy milk', 'the deploy failed', 'milk buy']

  const vectors = (await client.embeddings.create({ model: 'm', input })).data.map(({ embedding }) => embedding)
  const floats = await client.embeddings.create({ model: 'm', input: input[0], encoding_format: 'float' })
  const { embeddings } = await gemini.embedContent({
    model: 'm',
    contents: input,
    config: { outputDimensionality: 1536 },
  })

  expect(vectors[0]).toHaveLength(1536)
  expect(dot(vectors[0], vectors[0])).toBeCloseTo(1)
  expect(dot(vectors[0], vectors[1])).toBeGreaterThan(0.4)
  expect(Math.abs(dot(vectors[0], vectors[2]))).toBeLessThan(0.1)
  expect(vectors[3]).not.toEqual(vectors[1])
  expect(floats.data[0].embedding).toEqual(vectors[0])
  expect(embeddings.map(({ values }) => values)).toEqual(vectors)
  expect(llm.requests).toEqual([])
})

test.for([
  [{ input: [[1, 2], [3]], dimensions: 8 }, [8, 8]],
  [{ input: [1, 2], model: 'text-embedding-3-large' }, [3072]],
])('%j gives vectors of the lengths %j', async ([body, lengths]) => {
  const { client } = await setUpVendors([])
  expect((await client.embeddings.create(body)).data.map(({ embedding }) => embedding.length)).toEqual(lengths)
})

test.for([{ input: '' }, { input: [] }, { input: [{}] }, { input: 'a', dimensions: 0 }, {}])(
  '%j is a 400',
  async (body) => {
    const { post } = await setUpVendors([])
    expect((await post(body, '/v1/embeddings')).status).toBe(400)
  },
)
