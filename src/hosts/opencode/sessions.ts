import type { Dialect, Server } from './dialect.ts'

/** Follows which sessions the server creates. The function that it returns deletes them all, as plugins see it. */
export function trackSessions(server: Server, dialect: Dialect): () => Promise<void> {
  const directories = new Map<string, string | undefined>()
  server.eventStream.listen(({ name, data, raw }) => {
    if (name === 'session.created') directories.set(data.sessionID, raw.directory)
    if (name === 'session.deleted') directories.delete(data.sessionID)
  })
  return async () => {
    // Children go first, because deleting a session also deletes them.
    for (const [id, directory] of [...directories].reverse())
      await server.client.request('DELETE', dialect.sessionPath(id, directory ?? server.cwd))
  }
}
