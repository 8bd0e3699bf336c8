/** A request body, after inflation. */
export const MAX_BODY_BYTES = 64 * 2 ** 20;
export const MAX_RECORDS_PER_REQUEST = 100_000;
/** Arrays and maps inside one attribute value. */
export const MAX_NESTING = 64;
/** In one request. The largest needs 512 if they are full. */
export const MAX_ZSTD_BLOCKS = 10_000;
