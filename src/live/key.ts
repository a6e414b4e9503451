/** Local servers take any word as a key, and hiding such a word would garble replies. */
export function isSecret(key: string): boolean {
  return key.length >= 8
}

/** Also in the forms that JSON and URLs give it. */
export function hideKey(text: string, key: string): string {
  if (!isSecret(key)) return text
  const inJson = JSON.stringify(key).slice(1, -1)
  const forms = new Set([inJson, inJson.replaceAll('/', '\\/'), key, encodeURIComponent(key)])
  return [...forms].reduce((clean, form) => clean.replaceAll(form, '***'), text)
}

/** For text that may have been cut off in the middle of the key. */
export function hideKeyStart(text: string, key: string): string {
  for (let length = key.length - 1; isSecret(key.slice(0, length)) && length > 0; length--) {
    if (text.endsWith(key.slice(0, length))) return `${text.slice(0, -length)}***`
  }
  return text
}
