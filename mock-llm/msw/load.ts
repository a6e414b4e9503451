export async function loadMsw(user: string): Promise<typeof import('msw')> {
  try {
    return await import('msw')
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException
    if (code !== 'ERR_MODULE_NOT_FOUND' || !message.includes("'msw'")) throw cause
    throw new Error(`${user} needs msw 2 or 3, which is not installed. Add it: npm install --save-dev msw`, { cause })
  }
}
