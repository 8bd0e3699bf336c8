/** The beginning of a text. It never ends in half a marker or half a character. */
export function previewOf(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars).replace(/\[[a-z0-9_:]{0,43}$|[\ud800-\udbff]$/, '')}…`;
}
