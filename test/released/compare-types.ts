// Plain assignability cannot tell whether a type has narrowed. It misses an optional option that is gone and a method
// parameter that accepts less, and it rejects a new event type. So the two types are compared member by member.
import { SymbolFlags, TypeFlags } from 'typescript/sync'

// Programs get these from the library and only hand them back, so they may gain required members.
const LIBRARY_MADE =
  /^(Agent|Troupe|Terminal|Tarball|MockLlm|Gate|Llm(Request|Outcome|Message)|\w+Context|HostProcess)$/
const ANYTHING = TypeFlags.Any | TypeFlags.Unknown
const NOTHING = TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Null
const KINDS = [TypeFlags.StringLike, TypeFlags.NumberLike, TypeFlags.BooleanLike, TypeFlags.Undefined, TypeFlags.Null]

const opposite = (direction) => (direction === 'input' ? 'output' : 'input')
const isOptional = (symbol) => (symbol.flags & SymbolFlags.Optional) !== 0
const isObject = (type) => type.isObjectType() || type.isIntersectionType()
const nameOf = (type) => (type.getAliasSymbol() ?? type.getSymbol())?.id
const propertiesOf = (type) => new Map(type.getProperties().map((symbol) => [symbol.name.replace(/@\d+$/, ''), symbol]))
const fieldsOf = (type) => isObject(type) && [...propertiesOf(type).keys()].join()
// Many paths lead to the same change, and one is enough.
const withoutRepeats = (problems) => [
  ...new Map(problems.map((problem) => [/: .*|\w*\W? is .*|$/.exec(problem)[0], problem])).values(),
]
const membersOf = (type) => (type.isUnionType() ? type.getTypes() : [type])

/**
 * `compare(released, current, direction, path)` lists what a program written against the released type would miss.
 * The direction is 'input' for a value that the program supplies, and 'output' for one that it receives.
 */
export function createComparer(checker, releasedFile) {
  const results = new Map()
  const tags = new Map()
  const directions = new Map()
  const show = (type) => checker.typeToString(type)
  const isOurs = (symbol) => symbol?.declarations.some(({ path }) => path.toLowerCase() === releasedFile.toLowerCase())

  function compare(before, now, direction, path) {
    directions.set(nameOf(before), new Set(directions.get(nameOf(before))).add(direction))
    if (before.id === now.id) return []
    const key = `${before.id} ${now.id} ${direction}`
    if (!results.has(key)) {
      if (results.size > 20_000) throw new Error(`The type ${show(before)} expands without end.`)
      // A type that contains itself is taken to fit while it is being compared.
      results.set(key, [])
      results.set(key, withoutRepeats(compareTypes(before, now, direction)))
    }
    return results.get(key).map((problem) => path + problem)
  }

  function compareTypes(before, now, direction) {
    const changed = () => [`: this ${direction} was ${show(before)} and is now ${show(now)}`]
    const [source, target] = direction === 'input' ? [before, now] : [now, before]
    if (target.flags & ANYTHING && !(direction === 'output' && target.flags & TypeFlags.Any)) return []
    if (direction === 'output' && (now.flags & TypeFlags.Any || before.flags & TypeFlags.Void)) return []
    if (source.flags & ANYTHING || before.flags & TypeFlags.Any) return changed()
    if (before.flags & TypeFlags.Instantiable && !before.isTemplateLiteralType()) {
      const bound = (type) => checker.getBaseConstraintOfType(type) ?? checker.getUnknownType()
      return compare(bound(before), bound(now), direction, '')
    }
    const alias = before.getAliasSymbol()
    // Only the built-in adapters can make or call one, so its parameters are internal.
    if (alias?.name === 'ScenarioRunner') return []
    // Vitest's TestAPI expands without end, so only its fixtures are compared.
    if (alias?.name === 'TestAPI') {
      if (now.getAliasSymbol()?.id !== alias.id) return changed()
      return compare(before.getAliasTypeArguments()[0], now.getAliasTypeArguments()[0], direction, '')
    }
    if (before.isUnionType() || now.isUnionType()) return compareUnions(before, now, direction)
    if (isObject(before) && isObject(now)) return compareObjects(before, now, direction) ?? changed()
    return checker.isTypeAssignableTo(source, target) ? [] : changed()
  }

  function compareUnions(before, now, direction) {
    const [released, current] = [membersOf(before), membersOf(now)]
    const lost = released.flatMap((member) => {
      if (current.some(({ id }) => id === member.id) || (direction === 'output' && member.flags & NOTHING)) return []
      const tag = tagOf(member)
      const candidates = current.filter(
        (other) => isObject(other) === isObject(member) && (!tag || tagOf(other) === tag),
      )
      const attempt = (other) => compare(member, other, direction, tag ? `<${tag}>` : '')
      // Comparing is slow, so members with the same fields are tried first.
      const alike = candidates.filter((other) => fieldsOf(other) === fieldsOf(member))
      if ([...alike, ...candidates].some((other) => attempt(other).length === 0)) return []
      return candidates.length === 1
        ? attempt(candidates[0])
        : [`: this ${direction} can no longer be ${tag ?? show(member)}`]
    })
    if (direction === 'input') return lost
    // An output may gain an event type or a status, but no new kind of value, such as undefined.
    const kindOf = (type) => KINDS.find((flags) => type.flags & flags)
    const kinds = new Set(released.map(kindOf))
    const gained = current.filter((member) => !kinds.has(kindOf(member)))
    return [...lost, ...gained.map((member) => `: this output can now be ${show(member)}`)]
  }

  // The `type` field that tells an event or a step from the others. It is cached, as each look-up asks the compiler.
  function tagOf(type) {
    if (!tags.has(type.id))
      tags.set(type.id, isObject(type) ? checker.getTypeOfPropertyOfType(type, 'type')?.value : undefined)
    return tags.get(type.id)
  }

  function compareObjects(before, now, direction) {
    const symbol = before.getSymbol()
    const isForeign = (before.isTypeReference() || before.isClassOrInterface()) && !isOurs(symbol)
    if (isForeign) return compareTypeArguments(before, now, direction)
    const properties = propertiesOf(before)
    const isEvent = ['seq', 'time', 'agent'].every((name) => properties.has(name) && !isOptional(properties.get(name)))
    const way = isEvent || LIBRARY_MADE.test((before.getAliasSymbol() ?? symbol)?.name) ? 'output' : direction
    return [
      ...compareProperties(before, now, way),
      ...compareIndexes(before, now, way),
      ...compareCalls(before, now, way),
    ]
  }

  // For Promise<T>, T[] and the like.
  function compareTypeArguments(before, now, direction) {
    const [source, target] = direction === 'input' ? [before, now] : [now, before]
    if (!before.isTypeReference() || !now.isTypeReference())
      return checker.isTypeAssignableTo(source, target) ? [] : undefined
    const becomesReadonly = checker.isArrayType(source) && target.getSymbol()?.name === 'ReadonlyArray'
    const [released, current] = [checker.getTypeArguments(before), checker.getTypeArguments(now)]
    const areTuples = before.isTupleType() && now.isTupleType() && released.length === current.length
    if (before.getTarget().id !== now.getTarget().id && !becomesReadonly && !areTuples) return undefined
    return released.flatMap((type, index) => compare(type, current[index], direction, ''))
  }

  function compareProperties(before, now, direction) {
    const [released, current] = [propertiesOf(before), propertiesOf(now)]
    const symbols = [...released.values(), ...current.values()]
    const types = new Map(checker.getTypeOfSymbol(symbols).map((type, index) => [symbols[index], type]))
    const problems = [...released].flatMap(([name, symbol]) => {
      if (!current.has(name)) return [`.${name} is gone`]
      return compare(types.get(symbol), types.get(current.get(name)), direction, `.${name}`)
    })
    const wasOptional = (name) => !released.has(name) || isOptional(released.get(name))
    const required = [...current].filter(([name, symbol]) => !isOptional(symbol) && wasOptional(name))
    return [...problems, ...(direction === 'input' ? required.map(([name]) => `.${name} is now required`) : [])]
  }

  function compareIndexes(before, now, direction) {
    // A mapped type over a type parameter, such as the argument of spawn(), has no members until it is called.
    if (before.isMappedType() && now.isMappedType() && before.getProperties().length === 0)
      return compare(before.getTemplateType(), now.getTemplateType(), direction, '[name]')
    return before.getIndexInfos().flatMap(({ keyType, valueType }) => {
      const current = now.getIndexInfos().find((info) => info.keyType.id === keyType.id)
      return current ? compare(valueType, current.valueType, direction, '[name]') : ['[name] is gone']
    })
  }

  function compareCalls(before, now, direction) {
    return before.getCallSignatures().flatMap((signature) => {
      const attempts = now.getCallSignatures().map((other) => compareSignatures(signature, other, direction))
      return attempts.find((problems) => problems.length === 0) ?? attempts[0] ?? [' can no longer be called']
    })
  }

  function compareSignatures(before, now, direction) {
    const [released, current] = [before.getParameters(), now.getParameters()]
    const typeOf = (symbol) => checker.getTypeOfSymbol(symbol)
    const parameters = released.flatMap((symbol, index) =>
      current[index]
        ? compare(typeOf(symbol), typeOf(current[index]), opposite(direction), `(${symbol.name})`)
        : [`(${symbol.name}) is gone`],
    )
    const isRequired = (symbol) => {
      const declaration = symbol?.valueDeclaration.resolve()
      return declaration && !declaration.questionToken && !declaration.dotDotDotToken
    }
    const required = current.filter(
      (symbol, index) => direction === 'output' && isRequired(symbol) && !isRequired(released[index]),
    )
    return [
      ...parameters,
      ...required.map(({ name }) => `(${name}) is now required`),
      ...compare(before.getReturnType(), now.getReturnType(), direction, '()'),
    ]
  }

  return { compare, directionsOf: (type) => [...(directions.get(nameOf(type)) ?? ['output'])] }
}
