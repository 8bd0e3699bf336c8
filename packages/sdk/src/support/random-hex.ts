let pool = '';
let used = 0;

/** Random hexadecimal digits. They are drawn in bulk, since a call of the generator costs more than a whole span. */
export function randomHex(length: number): string {
  if (used + length > pool.length) {
    pool = Buffer.from(crypto.getRandomValues(new Uint8Array(16_384)).buffer).toString('hex');
    used = 0;
  }
  used += length;
  return pool.slice(used - length, used);
}
