import type { LlmRequest } from '../../../mock-llm/index.ts'

/** Each reason to doubt that the replies came from `model`. With any, a run says nothing about that model. */
export function findDoubts(requests: readonly LlmRequest[], model: string): string[] {
  const replies = requests.filter(isReply)
  const canned = requests.filter(isCanned)
  const authors = new Set(replies.flatMap(({ outcome }) => (outcome?.live?.reached ? [outcome.live.model] : [])))
  const doubts: string[] = []
  if (canned.length > 0) {
    doubts.push(`${canned.length} of ${replies.length} replies came from a script or a replay, not from ${model}.`)
  }
  if (!requests.some(({ outcome }) => outcome?.live?.reached)) doubts.push('No request reached the provider.')
  else if (authors.size === 0) doubts.push('The provider answered no request with a reply.')
  for (const author of authors) {
    if (author === undefined) doubts.push('The provider did not say which model answered, so it may be a fallback.')
    else if (!isSameModel(model, author)) {
      doubts.push(
        `A fallback model answered: ${author}, not ${model}. If that is an alias of it, pass --model ${author}.`,
      )
    }
  }
  return doubts
}

export const isCanned = (request: LlmRequest): boolean => isReply(request) && !request.outcome?.live?.reached

// Half a reply counts too. A title does not: the agent's server makes it up, and nothing depends on it.
function isReply({ side, outcome }: LlmRequest): boolean {
  return side !== 'title' && (outcome?.status === 'replied' || Boolean(outcome?.text || outcome?.toolCalls))
}

// A date, MMDD, YYMM or a revision. Other digits may be a size or a context length.
const SNAPSHOT = /^[-@](20\d\d-?\d\d-?\d\d|[01]\d[0-3]\d|[23]\d[01]\d|00\d)$/

/** Providers answer an alias with its dated snapshot, and gateways drop or add the maker and drop a routing tag. */
function isSameModel(asked: string, answered: string): boolean {
  const bothHave = (mark: string): boolean => asked.includes(mark) && answered.includes(mark)
  const core = (id: string): string => (bothHave('/') ? id : id.replace(/^.*\//, '')).toLowerCase()
  const got = core(answered).replace(/[-:]latest$/, '')
  const wanted = core(asked).replace(/[-:]latest$/, '')
  return [wanted, wanted.replace(/:(free|nitro|floor)$/, '')].some(
    (name) => got === name || (got.startsWith(name) && SNAPSHOT.test(got.slice(name.length))),
  )
}
