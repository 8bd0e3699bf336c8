import { type JsonNode, member } from './json-tree.ts';

const DATA_URL =
  /\bdata:([\w.+-]{1,30}\/[\w.+-]{1,49})?(?:;[\w=.-]{1,60}){0,3};base64,((?:\\\/|[\w+/-]){16}[\w+/-]*={0,2})/gi;
const NOT_BASE64 = /[^\w+/=\r\n-]/;
const PAYLOAD_KEY = /^(?:data|content|image|audio|bytes|blob|base64|b64_json|file_?data)$/i;
const TYPE_KEY = /^(?:mime_?type|media_?type|content_?type|format)$/i;
const MIN_DECLARED_LENGTH = 64;
const MIN_SNIFFED_LENGTH = 256;
/** How the first bytes of common formats look in base64. */
const SIGNATURES: [RegExp, string][] = [
  [/^iVBORw0KGg/, 'image/png'],
  [/^\/9j\//, 'image/jpeg'],
  [/^R0lGOD/, 'image/gif'],
  [/^UklGR.{6}XRUJQ/, 'image/webp'],
  [/^UklGR.{6}XQVZF/, 'audio/wav'],
  [/^SUQz/, 'audio/mpeg'],
  [/^T2dnUw/, 'audio/ogg'],
  [/^JVBERi0/, 'application/pdf'],
];
const UNKNOWN_TYPE = 'application/octet-stream';

const note = (type: string, base64: string): string => `[media ${type}, ${Buffer.byteLength(base64, 'base64')} bytes]`;

const sniff = (base64: string): string | undefined => SIGNATURES.find(([start]) => start.test(base64))?.[1];

/** Replaces data URLs, and a text that is nothing but a base64 file of a known format, by their type and size. */
export function replaceMedia(text: string): string {
  const type = text.length >= MIN_SNIFFED_LENGTH && !NOT_BASE64.test(text) && sniff(text);
  if (type) return note(type, text);
  if (!text.includes(';base64,')) return text;
  return text.replace(DATA_URL, (_, declared: string | undefined, data: string) =>
    note(declared ?? UNKNOWN_TYPE, data),
  );
}

/** The media type that a message part declares for its base64 payload, if the object is such a part. */
export function declaredMediaType(part: JsonNode): string | undefined {
  const declared = member(part, TYPE_KEY)?.value ?? '';
  if (/^[a-z]{1,20}\/[a-z][\w.+-]{0,58}$|^(?:wav|mp3|flac|opus|pcm16|png|jpeg|gif|webp|pdf)$/.test(declared))
    return declared;
  const isMedia = /^(?:base64|blob|image|audio|file)$/.test(member(part, /^type$/)?.value ?? '');
  return isMedia || member(part, /^(?:b64_json|file_data)$/) ? UNKNOWN_TYPE : undefined;
}

export const mayBePayload = (key: string, value: string): boolean =>
  value.length >= MIN_DECLARED_LENGTH && PAYLOAD_KEY.test(key) && !NOT_BASE64.test(value);

export const payloadNote = (declared: string, base64: string): string =>
  note(declared.includes('/') && declared !== UNKNOWN_TYPE ? declared : (sniff(base64) ?? declared), base64);
