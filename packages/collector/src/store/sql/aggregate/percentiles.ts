/** Times from here on, which is 24 days, are kept to the second. */
const LONG_MS = 2 ** 31;

/** A time in 32 bits that sort as the times do. 0 is no time. */
export function packTime(ms: number | null | undefined): number {
  if (!ms) return 0;
  return ms < LONG_MS ? ms : Math.min(2 ** 32 - 1, LONG_MS + Math.round((ms - LONG_MS) / 1000));
}

const unpackTime = (packed: number): number => (packed < LONG_MS ? packed : LONG_MS + 1000 * (packed - LONG_MS));

/** Each doubling of time is cut into 128 bands, so a time below 256 has a band to itself. */
function bandOf(time: number): number {
  const shift = 24 - Math.clz32(time | 128);
  return (shift << 7) + (time >>> shift);
}

const bands = new Uint32Array(bandOf(2 ** 32 - 1) + 1);

function countBands(times: Uint32Array): void {
  for (let at = 0; at < times.length; at++) (bands[bandOf(times[at] as number)] as number)++;
}

/** Copies the times of one band, and returns how far `into` is then filled. */
function gatherBand(times: Uint32Array, band: number, into: Uint32Array, filled: number): number {
  const shift = Math.max(0, (band >> 7) - 1);
  const leading = band - (shift << 7);
  let next = filled;
  for (let at = 0; at < times.length; at++) {
    const time = times[at] as number;
    if (time >>> shift === leading) into[next++] = time;
  }
  return next;
}

/** Exact percentiles by nearest rank. It counts the times by band, and sorts only the band that holds a rank. */
export function percentilesOf(lists: Uint32Array[], wanted: Record<string, number>): Record<string, number> | null {
  bands.fill(0);
  for (const times of lists) countBands(times);
  const measured = lists.reduce((sum, { length }) => sum + length, 0) - (bands[0] as number);
  if (measured === 0) return null;
  const found = Object.entries(wanted).map(([name, percent]) => {
    let rank = Math.min(measured, Math.max(1, Math.ceil((percent * measured) / 100)));
    let band = 1;
    while (rank > (bands[band] as number)) rank -= bands[band++] as number;
    const near = new Uint32Array(bands[band] as number);
    lists.reduce((filled, times) => gatherBand(times, band, near, filled), 0);
    return [name, unpackTime(near.sort()[rank - 1] as number)];
  });
  return { measured, ...Object.fromEntries(found) };
}
