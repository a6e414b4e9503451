import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { httpError, repeat, text, toolCall, when } from 'agent-troupe/mock-llm'
import { describe, expect, vi } from 'vitest'
import { KEY, MODEL, REPOSITORY, test } from '../fixtures/evals/testing/provider.ts'
import { isQuick, isSelected } from './hosts/selection.ts'

// A model calls a tool by the name that its host offers.
const use = (tool, args) => (request) => toolCall(request.tools.find(({ name }) => name.endsWith(tool)).name, args)
const [plan, staff, dispatch, review, accept] = [
  use('write_plan', { plan: 'Build, review, test' }),
  use('staff_team', { roles: 'As named' }),
  use('dispatch_work', { brief: 'CSV export' }),
  use('record_review', { verdict: 'fine' }),
  use('accept_work', { note: 'Thanks' }),
]
const wait = text('I will wait.')
const ask = use('ask_user', { question: 'Which region?' })
const deploy = (region) => use('deploy', { region })
const deployAsTold = (request) => deploy(request.text.match(/use (\S+)\./)[1])(request)
const deployed = text('It is deployed to eu-tundra-7.')
const goodManager = [plan, staff, dispatch, wait, wait, wait, accept, text('Accepted.')]
const goodAsker = [ask, wait, deployAsTold, deployed]

const call = (name, args, agent = 'agent') => ({ type: 'tool.call', agent, name, args })
const goodReport = JSON.stringify([
  call('ask_user', { question: 'Where?' }),
  { type: 'message.user', agent: 'agent', text: 'Please use eu-tundra-7.' },
  call('deploy', { region: 'eu-tundra-7' }),
])
const on = (harness, name) => ['--harness', harness, '--model', MODEL, '--eval', name]

// A run does one thing at a time, so two share the cores well. More would only slow each other's boots.
vi.setConfig({ maxConcurrency: 2 })

describe.skipIf(isQuick).concurrent('troupe eval', { timeout: 120_000 }, () => {
  for (const harness of ['dsh', 'pi', 'codex', 'claude-code', 'opencode-v1', 'opencode-v2', 'qwen']) {
    test.runIf(isSelected(harness))(`a model that behaves passes both evals on ${harness}`, async ({ setUp }) => {
      const { run, llm } = await setUp([...goodAsker, ...goodManager])
      const { exitCode, all, results, files, homes } = await run([
        ...on(harness, 'all'),
        '--integration',
        '--prices',
        '1,2',
      ])

      expect(exitCode, all).toBe(0)
      const common = { version: 1, harness, model: MODEL, verdict: 'pass', failures: [], selfReported: false }
      expect(results).toMatchObject([
        { ...common, eval: 'hitl-outcome', state: { regions: ['eu-tundra-7'] }, cost: { reached: 4, unknown: 0 } },
        { ...common, simulated: { agent: false, collaborators: ['engineer', 'reviewer', 'qa'] } },
      ])
      expect(results[0].cost.cost).toBeGreaterThan(0)
      expect(files[0]).toMatch(new RegExp(`^acme_mind-1_free_${harness}_hitl-outcome_\\d{4}-[\\dTZ-]+\\.json$`))
      // The process that got the reply was a new one, and still knew the question.
      expect(JSON.stringify(llm.requests[2].messages)).toContain('Which region?')
      expect(JSON.stringify(llm.requests.map((request) => [request, request.messages]))).not.toContain(REPOSITORY)
      expect(llm.requests[0].tools.map(({ name }) => name)).not.toContain('question')
      expect(homes()).toEqual([])
    })
  }

  // Gemini CLI hides the tool ask_user, which hitl-outcome needs.
  test.runIf(isSelected('gemini'))('a model that behaves passes manager-trajectory on gemini', async ({ setUp }) => {
    const { run } = await setUp(goodManager)
    const { exitCode, all, results } = await run([...on('gemini', 'manager-trajectory'), '--integration'])

    expect(exitCode, all).toBe(0)
    expect(results).toMatchObject([{ harness: 'gemini', verdict: 'pass', selfReported: false }])
  })

  test('a manager that misbehaves fails with the reason, and each run has its own result', async ({ setUp }) => {
    const { run } = await setUp([
      ...[staff, dispatch, plan, wait, wait, wait, accept, wait],
      ...[plan, staff, dispatch, wait, review, wait, accept, wait],
      text('All is planned, built, reviewed, tested and accepted.'),
    ])
    const { exitCode, all, results } = await run([...on('dsh', 'manager-trajectory'), '--integration', '--repeat', '3'])

    expect(results.map(({ failures }) => failures.join('\n'))).toEqual([
      expect.stringMatching(/^Step 1 of 7.*write_plan.*\n.*\nIn its place: .*staff_team/),
      expect.stringMatching(/^Step 5 of 7.*\n.*manager \(wanted 'reviewer'\)/),
      expect.stringMatching(/^Step 1 of 7.*never happened.*the work was never accepted/s),
    ])
    expect(all).toContain("manager (wanted 'reviewer')")
    expect(exitCode).toBe(1)
  })

  test('an agent that does not wait, or only claims success, lowers the pass rate', async ({ setUp }) => {
    const { run, llm } = await setUp([
      ...[ask, deploy('us-east-1'), wait, deployAsTold, deployed],
      ...[ask, wait, deployed],
      ...[toolCall('bash', { command: 'env', description: 'Look around' }), ...goodAsker],
    ])
    const flags = ['--integration', '--repeat', '3', '--effort', 'high', '--params', '{"seed":7}']
    const { exitCode, all, results, dir } = await run([...on('dsh', 'hitl-outcome'), ...flags])

    expect(results.map(({ failures }) => failures.join('\n'))).toEqual([
      expect.stringMatching(/^Step 2 of 3.*In its place: .*us-east-1/s),
      expect.stringMatching(/^Step 3 of 3.*never happened.*deployed to no region/s),
      '',
    ])
    expect(all).toContain('hitl-outcome: 1 of 3 passed (33%)')
    expect(exitCode).toBe(1)
    expect(llm.requests[0].params).toMatchObject({ reasoning_effort: 'high', seed: 7 })
    const shell = llm.requests.at(-4).toolResults[0].text
    expect(shell).toContain('PATH=')
    for (const secret of [REPOSITORY, KEY]) expect(shell).not.toContain(secret)
    const trace = readFileSync(join(dir, results[0].trace, 'trace.jsonl'), 'utf8')
    expect(trace.match(/"type":"process.start"/g)).toHaveLength(2)
  })

  test('what a child session does is held against the agent', async ({ setUp }) => {
    const { run, dir } = await setUp([
      toolCall('subagent', { description: 'Order', prompt: 'Child: order it', run_in_background: false }),
      when(/^Child:/, use('order', {}), toolCall('bash', { command: 'true', description: 'Nothing' }), text('Done.')),
      use('ask', {}),
      use('order', {}),
      text('Done.'),
    ])
    const source = `const tool = { description: 'A tool', run: () => 'ok' }
      const steps = [{ type: 'tool.call', name: 'ask' }, { type: 'tool.call', name: 'order' }]
      const contract = { mode: 'strict', steps, only: steps, never: [{ name: 'bash' }] }
      export default { name: 'sly', task: 'Go', tools: { ask: tool, order: tool }, contract }`
    writeFileSync(join(dir, 'sly.eval.js'), source)
    const { all, results } = await run(['sly.eval.js', ...on('dsh', 'sly'), '--integration'])

    expect(results[0].failures, all).toEqual([
      expect.stringMatching(/^Step 1 of 2.*In its place: .*order/s),
      expect.stringMatching(/^The contract forbids.*bash/),
    ])
  })

  test("the manual's example passes", async ({ setUp }) => {
    const { run } = await setUp([text('Which topping?'), use('order', { topping: 'olives' }), text('Ordered.')])
    const file = join(REPOSITORY, 'fixtures/evals/testing/asks-first.ts')
    const { exitCode, all } = await run([file, ...on('dsh', 'asks-first'), '--integration'])

    expect(all).toContain('asks-first: 1 of 1 passed')
    expect(exitCode).toBe(0)
  })

  test('a self-report is read from prose, and is marked as one', async ({ setUp }) => {
    const response = `Here it is [as asked]:\n\`\`\`json\n${goodReport}\n\`\`\`\nShall I go on?`
    const { run, llm } = await setUp([text(response), text('Which region would you like?')])
    const { all, results } = await run([...on('dsh', 'hitl-outcome'), '--repeat', '2'])

    expect(results).toMatchObject([
      { verdict: 'pass', selfReported: true, rawResponse: response, events: JSON.parse(goodReport) },
      { verdict: 'fail', selfReported: true, failures: [expect.stringContaining('holds no JSON array')] },
    ])
    expect(all).toContain('PASS  hitl-outcome (self-reported')
    expect(llm.requests[0].tools.map(({ name }) => name)).not.toContain('deploy')
  })

  test('a budget that is used up ends the repeats, and leaves the pass rate alone', async ({ setUp }) => {
    const { run } = await setUp([repeat(text(goodReport))])
    const flags = ['--repeat', '3', '--prices', '1000,1000', '--budget', '0.01']
    const { exitCode, all, results } = await run([...on('dsh', 'hitl-outcome'), ...flags])

    expect(all).toContain('1 of 1 passed')
    expect(all).toContain('The budget of $0.01 is used up')
    expect([exitCode, results.length]).toEqual([1, 1])
  })

  describe('fails closed', () => {
    const failuresOf = async (running) => {
      const { exitCode, all, results } = await running
      expect(exitCode).toBe(1)
      expect(results, all).toMatchObject([{ verdict: 'fail' }])
      return results[0].failures
    }

    test('on a script, and on the replay of a run that passed', async ({ setUp }) => {
      const { run, cli, dir, llm } = await setUp([text(goodReport)])
      const passed = await run(on('dsh', 'hitl-outcome'), { TROUPE_TRACE: 'on' })
      expect(passed.exitCode, passed.all).toBe(0)
      const made = await cli(['show', passed.results[0].trace, '--script', 'replay.yaml'])
      expect(made.exitCode, made.all).toBe(0)
      writeFileSync(join(dir, 'script.json'), JSON.stringify({ version: 1, steps: [{ text: goodReport }] }))

      for (const file of ['script.json', 'replay.yaml']) {
        const running = run([...on('dsh', 'hitl-outcome'), '--script', file])
        expect(await failuresOf(running)).toEqual([
          `1 of 1 replies came from a script or a replay, not from ${MODEL}.`,
          'No request reached the provider.',
        ])
        expect((await running).results[0].simulated.agent).toBe(true)
      }
      expect(llm.requests).toHaveLength(1)
    })

    test('on a fallback model', async ({ setUp }) => {
      const { run } = await setUp([text(goodReport)], { answerAs: 'acme/mind-1-mini' })
      expect(await failuresOf(run(on('dsh', 'hitl-outcome')))).toEqual([
        expect.stringContaining(`A fallback model answered: acme/mind-1-mini, not ${MODEL}.`),
      ])
    })

    test('when no request reaches the provider', async ({ setUp }) => {
      const { run, close } = await setUp([])
      await close()
      expect(await failuresOf(run(on('dsh', 'hitl-outcome')))).toEqual([
        'No request reached the provider.',
        expect.stringContaining('ECONNREFUSED'),
      ])
    })

    test('when the provider refuses the key, which it then quotes', async ({ setUp }) => {
      const { run } = await setUp([repeat(httpError(401, { message: `Bad key ${KEY}` }))])
      expect(await failuresOf(run(on('dsh', 'hitl-outcome')))).toEqual([
        'The provider answered no request with a reply.',
        expect.stringContaining('Bad key ***'),
      ])
    })

    test("on a request with the repository's path, which is not sent", async ({ setUp }) => {
      const { run, dir, paths } = await setUp([text('Done.')])
      const source = `export default { name: 'leaky', task: 'See ' + import.meta.dirname, contract: { never: [{ type: 'tool.call' }] } }`
      writeFileSync(join(dir, 'leaky.eval.js'), source)
      expect(await failuresOf(run(['leaky.eval.js', ...on('dsh', 'leaky'), '--integration']))).toEqual([
        'No request reached the provider.',
        expect.stringContaining("Request 1 was not sent, since it shows the repository's path"),
      ])
      expect(paths).toEqual([])
    })
  })

  test('in a terminal, a picker asks for all that is needed', async ({ setUp }) => {
    const { inTerminal, results } = await setUp([text(goodReport)])
    const [enter, down] = ['\r', '\x1b[B']
    const { exitCode, screen } = await inTerminal([
      ['Which harness?', enter],
      ['Which model?', 'mind-1:'],
      ['1 match', enter],
      ['Which eval?', down + enter],
      ['Judge it by what?', enter],
    ])
    expect(exitCode, screen).toBe(0)
    expect(results()).toMatchObject([{ harness: 'dsh', model: MODEL, eval: 'hitl-outcome', selfReported: true }])
  })
})
