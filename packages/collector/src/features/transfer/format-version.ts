// An export begins and ends with a valid request that holds no spans, so that other readers pass over both.
import { UserError } from '../../model/user-error.ts';

/** A reader of version 1 would count the later of two versions of a span. Version 1 has no last line either. */
const VERSION = 2;
const VERSION_KEY = 'navlog.export.version';
const END_KEY = 'navlog.export.end';
const KEYS_KEY = 'navlog.export.keys';
const MAX_BOUNDARY_BYTES = 4096;

const boundaryLine = (key: string, value: object): string =>
  JSON.stringify({ resourceSpans: [{ resource: { attributes: [{ key, value }] }, scopeSpans: [] }] });

export const HEADER = boundaryLine(VERSION_KEY, { intValue: String(VERSION) });
export const TRAILER = boundaryLine(END_KEY, { boolValue: true });

/** The header, with the fingerprints of the redaction keys that may have made the export's markers. */
export function headerWithKeys(fingerprints: string[]): string {
  const header = JSON.parse(HEADER);
  header.resourceSpans[0].resource.attributes.push({ key: KEYS_KEY, value: { stringValue: fingerprints.join(' ') } });
  return JSON.stringify(header);
}

/** The fingerprints in such a header, and none for any other message. */
export function keysIn(body: Buffer): string[] {
  const text = body.length > MAX_BOUNDARY_BYTES ? '' : body.toString('latin1');
  return text.includes(`"${KEYS_KEY}"`) && !text.includes('"traceId"') ? (text.match(/\b[0-9a-f]{16}\b/g) ?? []) : [];
}

const DECLARATION = new RegExp(`"${VERSION_KEY}"\\s*,\\s*"value"\\s*:\\s*\\{\\s*"intValue"\\s*:\\s*"?(\\d{1,9})`);

/** Whether a message begins an export that has a last line, or is that line. Throws for the header of a later format. */
export function boundaryOf(body: Buffer): 'start' | 'end' | undefined {
  if (body.length > MAX_BOUNDARY_BYTES) return undefined;
  const text = body.toString('latin1');
  // An exporter may give its own records these attributes.
  if (text.includes('"traceId"')) return undefined;
  if (text.includes(`"${END_KEY}"`)) return 'end';
  const version = Number(DECLARATION.exec(text)?.[1] ?? 1);
  if (version > VERSION) {
    throw new UserError(
      `This export has format version ${version}, and this Navlog reads up to ${VERSION}. Upgrade Navlog.`,
    );
  }
  return version > 1 ? 'start' : undefined;
}
