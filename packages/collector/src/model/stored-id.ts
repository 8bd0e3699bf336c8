import { hash } from 'node:crypto';

const MAX_ID_CHARS = 512;

/** A session or user id that any index and any URL can hold. Ids that had to be changed stay distinct. */
export function storedId(id: string): string {
  const fitsUrl = id.isWellFormed() && id !== '.' && id !== '..';
  if (id.length <= MAX_ID_CHARS && fitsUrl && !id.includes('\0')) return id;
  const start = id.slice(0, 200).toWellFormed().replaceAll('\0', '\ufffd');
  return `${start}…${hash('sha256', JSON.stringify(id), 'hex').slice(0, 16)}`;
}
