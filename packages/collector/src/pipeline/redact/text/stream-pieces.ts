// A stream cuts a value wherever a token ends, and no detector knows half of one. So before a stream's chunks are
// redacted, each text is put whole in its first piece, and the later pieces are emptied.
import { WITHHELD } from '../../../model/marker.ts';
import type { Span } from '../../../model/records.ts';
import { type JsonNode, JsonReader, member } from './json-tree.ts';
import { Splicer } from './splicer.ts';

/** Not `chunk` alone, by which some name the events of documents. */
const CHUNK_EVENT = /new_token$|^mlflow\.chunk\.|(?:stream|completion|content)[._]chunk$|delta$/;
const CHUNK_LIST = /^\[\s*\{(?!\s*"role")[\s\S]{0,1000}?"(?:delta|candidates)"\s*:/;
const PIECE_KEY =
  /(?:^|[._])(?:token|chunk|value|delta|text|content|answer|refusal|thinking|reasoning|transcript|arguments|partial_json)$/;
/** An event's attribute of any other name is a piece itself, however much it looks like JSON. */
const JSON_KEY = /(?:chunk|value)$/;
/** Where these hold an object, it is a whole call's and no piece. */
const WHOLE_KEY = /^(?:args|arguments|input)$/;
/** The first of these that an object has tells apart the texts that one stream carries side by side. */
const STRAND_KEYS = [/^index$/, /^item_id$/, /^thought$/, /^type$/];

interface Piece {
  text: string;
}

/** The pieces that stand at one place in each chunk, and the places inside it. */
class Strand {
  readonly pieces: Piece[] = [];
  readonly #inner = new Map<string, Strand>();

  at(key: string): Strand {
    const strand = this.#inner.get(key) ?? new Strand();
    this.#inner.set(key, strand);
    return strand;
  }

  join(): void {
    for (const strand of this.#inner.values()) strand.join();
    const pieces = this.pieces.filter(({ text }) => text !== '');
    const texts = pieces.map(({ text }) => text);
    // Some generators yield all that they have so far.
    const grows = texts.length > 2 && texts.every((text, at) => extendsText(text, texts[at - 1] ?? ''));
    for (const [at, piece] of pieces.entries()) piece.text = at > 0 ? '' : texts.slice(grows ? -1 : 0).join('');
  }
}

const extendsText = (text: string, before: string): boolean => text.length > before.length && text.startsWith(before);

/** Adds the pieces under `root` to their strands. What it returns writes `json` again, once they are joined. */
function collect(json: string, root: JsonNode, into: Strand): () => string {
  const found: [JsonNode, Piece][] = [];
  function visit(node: JsonNode, strand: Strand, isPiece: boolean): void {
    if (node.type === 'string' && isPiece) {
      const piece = { text: node.value };
      strand.pieces.push(piece);
      found.push([node, piece]);
    }
    if (node.type === 'array') for (const child of node.children) visit(child, strand, isPiece);
    if (node.type !== 'object') return;
    const own = strand.at(STRAND_KEYS.map((key) => member(node, key)).find(Boolean)?.value ?? '');
    for (const child of node.children) {
      const key = child.key?.value ?? '';
      if (child.type === 'string' || !WHOLE_KEY.test(key)) visit(child, own.at(key), PIECE_KEY.test(key));
    }
  }
  visit(root, into, true);
  return () => {
    const output = new Splicer(json);
    for (const [{ start, end, value }, { text }] of found)
      if (text !== value) output.replace(start, end, JSON.stringify(text));
    return output.toString();
  };
}

function joinList(json: string, listIn: (root: JsonNode) => JsonNode | undefined): string {
  const root = new JsonReader(json).document();
  const list = root && listIn(root);
  if (!list) return json;
  const strand = new Strand();
  const write = collect(json, list, strand);
  strand.join();
  return write();
}

/** Joins the pieces in a JSON list of a provider's chunks. Any other text comes back as it is. */
export const joinChunkList = (text: string): string => (CHUNK_LIST.test(text) ? joinList(text, (root) => root) : text);

function collectAttribute(key: string, value: string, strand: Strand): () => string {
  const root = JSON_KEY.test(key) && new JsonReader(value).document();
  if (root && root.type !== 'number' && root.type !== 'literal') return collect(value, root, strand);
  const piece = { text: value };
  strand.pieces.push(piece);
  return () => piece.text;
}

/** Joins the pieces in the events of a streamed span, and in its output if that lists them again. */
export function joinChunkEvents({ events, attributes }: Span): void {
  const chunks = events.filter(({ name }) => CHUNK_EVENT.test(name)).map((event) => event.attributes);
  if (chunks.length < 2) return;
  // LangChain repeats the token in a chunk, in several half-parsed forms.
  for (const chunk of chunks) if ('token' in chunk && 'chunk' in chunk) chunk.chunk = WITHHELD;
  const strand = new Strand();
  const writes = chunks.flatMap((chunk) =>
    Object.entries(chunk).flatMap(([key, value]) =>
      typeof value === 'string' && value !== WITHHELD && PIECE_KEY.test(key)
        ? { chunk, key, write: collectAttribute(key, value, strand.at(key)) }
        : [],
    ),
  );
  strand.join();
  for (const { chunk, key, write } of writes) chunk[key] = write();

  const repeats = ({ type, children }: JsonNode): boolean => type === 'array' && children.length === chunks.length;
  for (const [key, value] of Object.entries(attributes))
    if (typeof value === 'string' && /output|completion/i.test(key))
      attributes[key] = joinList(value, (root) => [root, ...root.children].find(repeats));
}
