export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

export function round(value, digits = 2) {
  return Number(value.toFixed(digits))
}

/** The items, starting one further along in each round, so that none always runs first. */
export function rotated(items, round) {
  const start = round % items.length
  return [...items.slice(start), ...items.slice(0, start)]
}

export function mapValues(object, map) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]))
}
