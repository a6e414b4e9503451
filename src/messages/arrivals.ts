import type { Arrival, Labels, Message } from './types.ts'

/** The keys of the messages that a record delivers. */
export function keysOf({ delivers, batch }: Labels = {}): readonly string[] {
  return batch ?? (delivers === undefined ? [] : [delivers])
}

/** A record that delivers several messages becomes one arrival for each. They share its `seq`. */
export function splitArrivals(record: Arrival): Arrival[] {
  return record.batch?.map((delivers, place) => ({ ...record, delivers, place })) ?? [record]
}

/** The first arrival at each agent. Any other is a duplicate. */
export function firstArrivals({ arrivals }: Message): Arrival[] {
  return arrivals.filter((arrival) => arrivals.find(({ agent }) => agent === arrival.agent) === arrival)
}

/** Negative if `one` came first. */
export function compareArrivals(one: Arrival, other: Arrival): number {
  return one.seq - other.seq || (one.place ?? 0) - (other.place ?? 0)
}
