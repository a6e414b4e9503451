import { aBoolean, type Rule, STRING } from '../../src/base/checks.ts'
import { isIntegerFrom } from '../../src/base/values.ts'
import type { Placeholders } from '../script/placeholders.ts'
import { PROVIDER_NAMES, type RealModel } from '../script/recorded-model.ts'
import { COUNT, NAME } from '../script/rules.ts'
import type { Step } from '../script/steps.ts'
import type { Fields, Place } from './place.ts'
import { readStep } from './steps.ts'
import { VERSION } from './version.ts'

interface Contents {
  steps: Step[]
  placeholders?: Placeholders
  model?: RealModel
}

/** Reads what schema/script.v1.json describes. */
export function readContents(file: Place): Contents {
  const version = file.at('version')
  if (isIntegerFrom(version.value, VERSION + 1))
    version.say(`expected ${VERSION}, but got ${version.value}. Upgrade agent-troupe to read this file.`)

  const fields: Fields = {
    $schema: STRING,
    version: [`the number ${VERSION}`, (value) => value === VERSION],
    model: (place) => place.mapping(MODEL, ['id']),
    placeholders: (place) => place.record('placeholders by name', readPlaceholder),
    steps: (place) => place.list('steps', readStep, 0),
  }
  return file.mapping(fields, ['version', 'steps']) as Contents
}

const MODEL: Fields = {
  id: ["a model's id", (value) => typeof value === 'string' && /^\S+$/.test(value)],
  provider: [`one of ${PROVIDER_NAMES.join(', ')}`, (value) => PROVIDER_NAMES.some((name) => name === value)],
}

const ONE_GROUP: Rule = ['a regular expression with one group in round brackets', hasOneGroup]
const CAPTURE = { regex: ONE_GROUP, nth: COUNT, number: aBoolean }
const SOURCES: Record<string, Fields> = {
  home: {},
  project: {},
  cwd: { agent: NAME },
  session: { agent: NAME },
  toolResult: { tool: NAME, ...CAPTURE },
  userMessage: CAPTURE,
}

function readPlaceholder(place: Place): unknown {
  return place.mapping({ from: STRING, ...place.at('from').choose(SOURCES) }, ['regex'])
}

function hasOneGroup(regex: unknown): boolean {
  try {
    return typeof regex === 'string' && new RegExp(`${new RegExp(regex).source}|`).exec('')?.length === 2
  } catch {
    return false
  }
}
