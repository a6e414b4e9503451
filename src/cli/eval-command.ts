import { Command, InvalidArgumentError, Option } from 'commander'
import { tryJson } from '../base/json.ts'
import { isRecord } from '../base/values.ts'
import type { Prices } from '../core/live-options.ts'
import { EFFORTS } from '../features/live/options.ts'
import { PROVIDER_NAMES } from '../features/live/providers.ts'
import { HOST_NAMES } from '../hosts/list.ts'
import type { EvalFlags } from './eval-flags.ts'

const AMOUNT = /^(\d+\.?\d*|\.\d+)$/

function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number above 0.')
  return Number(value)
}

function amount(value: string): number {
  if (!AMOUNT.test(value)) throw new InvalidArgumentError('It must be US dollars, such as 0.50.')
  return Number(value)
}

function prices(value: string): Prices {
  const [input, output, ...rest] = value.split(',').map(amount)
  if (input === undefined || output === undefined || rest.length > 0) {
    throw new InvalidArgumentError('It must be two amounts, such as 3,15.')
  }
  return { input, output }
}

function params(value: string): Record<string, unknown> {
  const fields = tryJson(value)
  if (!isRecord(fields)) throw new InvalidArgumentError('It must be a JSON object, such as {"max_tokens":8000}.')
  return fields
}

export const evalCommand: Command = new Command('eval')
  .description('judge a real model by the evals in *.eval.ts files')
  .argument('[paths...]', 'eval files, or folders to search (default: the working directory)')
  .option('--harness <host>', HOST_NAMES.join(', '))
  .option('--model <id>', "the provider's id for the model")
  .option('--eval <name>', 'the eval to run, or all (default: all)')
  .option('--integration', "judge what really happened (default: the model's own report of what it would do)")
  .addOption(new Option('--effort <level>', "how hard the model thinks (default: the host's choice)").choices(EFFORTS))
  .option('--params <json>', 'fields to set in each request, as a JSON object; null removes one', params)
  .option('--repeat <n>', 'run each eval n times, for a pass rate', count)
  .addOption(
    new Option('--provider <name>', 'who serves it (default: the maker that its id names)').choices(PROVIDER_NAMES),
  )
  .option('--base-url <url>', 'the address of a gateway or a local server')
  .option('--budget <dollars>', 'stop when the run has spent this much', amount)
  .option('--prices <in,out>', 'US dollars for a million tokens (default: the published ones)', prices)
  .option('--script <file>', 'try an eval out on a script or a recording: free, and never a pass')
  .option('--goldens', 'only run the golden cases, which need no host or model')
  .option('--list-models', "print the provider's model ids, from the cache if they are there")
  .option('--refresh', 'renew the cached list of models')
  .addHelpText(
    'after',
    "\nA run needs TROUPE_LIVE=1 and a key, in the provider's usual variable or TROUPE_LIVE_API_KEY." +
      '\nIn a terminal, a picker asks for a missing --harness or --model. Results go to eval-results/.',
  )
  .action(async (paths: string[], flags: EvalFlags) => {
    if (!(await (await import('./eval.ts')).evaluate(paths, flags))) process.exitCode = 1
  })
