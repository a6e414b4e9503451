/** The names of an object's own properties, and of the methods and getters that its classes give it. */
export function memberNames(object: object): string[] {
  const names = new Set(Object.keys(object))
  for (let from = Object.getPrototypeOf(object); !isRootPrototype(from); from = Object.getPrototypeOf(from)) {
    for (const name of Object.getOwnPropertyNames(from)) if (name !== 'constructor') names.add(name)
  }
  return [...names]
}

/**
 * Use this in place of `{ ...object }` for an object of the user's, which may be an instance of a class. The result has
 * every member as a property of its own, and reads it from the original. A class's methods keep their `this`.
 */
export function copyMembers<T extends object>(object: T, names: readonly string[] = memberNames(object)): T {
  const isInstance = !isRootPrototype(Object.getPrototypeOf(object))
  const copy = {} as T
  for (const name of names.filter((name) => name in object)) {
    Object.defineProperty(copy, name, {
      enumerable: true,
      configurable: true,
      get() {
        const value: unknown = Reflect.get(object, name)
        return isInstance && typeof value === 'function' ? value.bind(object) : value
      },
      set(value) {
        Object.defineProperty(this, name, { value, enumerable: true, configurable: true, writable: true })
      },
    })
  }
  return copy
}

// Not a comparison with Object.prototype, since an object from a vm context has another one.
function isRootPrototype(prototype: object | null): boolean {
  return prototype === null || Object.getPrototypeOf(prototype) === null
}
