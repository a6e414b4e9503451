/** Local servers take any word as a key, and hiding such a word would garble replies. */
export function isSecret(key: string): boolean {
  return key.length >= 8
}

/** Also in the forms that JSON and URLs give it, where each character may or may not be escaped. */
export function hideKey(text: string, key: string): string {
  return isSecret(key) ? text.replace(new RegExp(key.split('').map(anySpelling).join(''), 'g'), '***') : text
}

function anySpelling(character: string): string {
  const code = character.charCodeAt(0).toString(16).padStart(4, '0')
  const inAnyCase = (hex: string): string => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)
  const backslash = '"/\\'.includes(character) ? '\\\\?' : ''
  return `(?:\\\\u${inAnyCase(code)}|%${inAnyCase(code.slice(2))}|${backslash}\\u${code})`
}

/** For text that may have been cut off in the middle of the key. */
export function hideKeyStart(text: string, key: string): string {
  for (let length = key.length - 1; isSecret(key.slice(0, length)) && length > 0; length--) {
    if (text.endsWith(key.slice(0, length))) return `${text.slice(0, -length)}***`
  }
  return text
}
