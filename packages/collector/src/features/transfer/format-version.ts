import { UserError } from '../../model/user-error.ts';

const VERSION = 1;
const KEY = 'navlog.export.version';
const MAX_HEADER_BYTES = 4096;

/** The first line of an export: a valid request that holds no spans, so that other readers pass over it. */
export const HEADER = JSON.stringify({
  resourceSpans: [{ resource: { attributes: [{ key: KEY, value: { intValue: String(VERSION) } }] }, scopeSpans: [] }],
});

const DECLARATION = new RegExp(`"${KEY}"\\s*,\\s*"value"\\s*:\\s*\\{\\s*"intValue"\\s*:\\s*"?(\\d{1,9})`);

/** Throws if a message is the header of a format that came after this one. */
export function checkVersion(body: Buffer): void {
  const version = Number(DECLARATION.exec(body.toString('latin1', 0, MAX_HEADER_BYTES))?.[1] ?? VERSION);
  if (version > VERSION) {
    throw new UserError(
      `This export has format version ${version}, and this Navlog reads up to ${VERSION}. Upgrade Navlog.`,
    );
  }
}
