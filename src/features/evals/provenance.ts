import type { LlmRequest } from '../../../mock-llm/index.ts'

/** Each sign that a reply did not come from `model`. A run that has one says nothing about that model. */
export function findProvenanceProblems(requests: readonly LlmRequest[], model: string): string[] {
  const replies = requests.filter(isReply)
  const scripted = requests.filter(isScriptedReply)
  const answeringModels = new Set(
    replies.flatMap(({ outcome }) => (outcome?.live?.reached ? [outcome.live.model] : [])),
  )
  const problems: string[] = []
  if (scripted.length > 0) {
    problems.push(`${scripted.length} of ${replies.length} replies came from a script or a replay, not from ${model}.`)
  }
  if (!requests.some(({ outcome }) => outcome?.live?.reached)) problems.push('No request reached the provider.')
  else if (answeringModels.size === 0) problems.push('The provider answered no request with a reply.')
  for (const answered of answeringModels) {
    if (answered === undefined) problems.push('The provider did not say which model answered, so it may be a fallback.')
    else if (!isSameModel(model, answered)) {
      problems.push(
        `A fallback model answered: ${answered}, not ${model}. If that is an alias of it, pass --model ${answered}.`,
      )
    }
  }
  return problems
}

export const isScriptedReply = (request: LlmRequest): boolean => isReply(request) && !request.outcome?.live?.reached

// A reply that was cut short counts too. A session title does not, because the mock always answers those itself.
function isReply({ side, outcome }: LlmRequest): boolean {
  return side !== 'title' && (outcome?.status === 'replied' || Boolean(outcome?.text || outcome?.toolCalls))
}

// The suffix of a model's snapshot: a date, MMDD, YYMM or a revision. Other digits may be a size or a context length.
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
