// A preload that is for one process, and not for the programs that it starts. This file imports nothing, because a host
// loads it at each boot and in each thread.

/** The argument that makes Node run a module first. The process's threads and forks inherit it. */
export function preloadArg(module: string): string {
  return `--require=${module}`
}

/** Called by such a module, with its own path. Forks then inherit neither its argument nor those before it. */
export function hidePreloadArg(module: string): void {
  process.execArgv.splice(0, process.execArgv.indexOf(preloadArg(module)) + 1)
}
