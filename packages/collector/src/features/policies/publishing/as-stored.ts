/** A file that was saved on Windows is the same text as the one in an editor. YAML reads both alike. */
export const asStored = (text: string): string =>
  text
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n')
    .toWellFormed();
