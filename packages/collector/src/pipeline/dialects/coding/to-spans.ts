import { hash } from 'node:crypto';
import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Span, STATUS_ERROR } from '../../../model/records.ts';
import { firstLabel, label } from '../values.ts';
import type { CodingAgent } from './agents/agent.ts';
import { EVENT_NAME, PART, type Piece } from './piece.ts';

const SESSION_KEYS = ['session.id', 'conversation.id', GEN_AI.conversationId];
/** An account before an installation. An email is redacted like any other, and can still be looked for. */
const USER_KEYS = [
  'user.email',
  'user.account_id',
  'user.account_uuid',
  'gen_ai.user.id',
  'user.id',
  'installation.id',
];

export const idOf = (digits: number, ...values: unknown[]): string =>
  hash('sha256', JSON.stringify(values), 'hex').slice(0, digits);

export const sessionOf = ({ attributes, origin }: Pick<Span, 'attributes' | 'origin'>): string | null =>
  firstLabel(attributes, SESSION_KEYS) ?? firstLabel(origin.resource, SESSION_KEYS);

/** Where one record tells of a decision and a run, the time that each took is not known apart. */
function timeOf(
  { part, attributes }: Piece,
  { startNs, endNs }: Span,
  pieces: readonly Piece[],
): Pick<Span, 'startNs' | 'endNs'> {
  if (part === 'reply') return { startNs: endNs, endNs };
  const ran = attributes[DECISION.approvalOutcome] === 'approved' && pieces.at(-1)?.part === 'result';
  const isInstant = part === 'verdict' || ran;
  return { startNs, endNs: isInstant ? startNs : endNs };
}

/** One span for each piece of a record. The last takes the record's id and its other attributes. */
export function toSpans(agent: CodingAgent, record: Span, pieces: readonly Piece[]): Span[] {
  const { attributes: own, origin } = record;
  const common = {
    [EVENT_NAME]: own[EVENT_NAME],
    [GEN_AI.agentName]: agent.name,
    [GEN_AI.conversationId]: sessionOf(record),
    [GEN_AI.userId]: label(origin.resource[GEN_AI.userId]) ?? firstLabel(own, USER_KEYS),
  };
  return pieces.map((piece, index) => {
    const { part, attributes, name, error } = piece;
    const isLast = index === pieces.length - 1;
    const kept = isLast ? Object.entries(own).filter(([key]) => !agent.moved.has(key)) : [];
    const all = [...kept, ...Object.entries(common), ...Object.entries(attributes), [PART, part]];
    return {
      ...record,
      ...timeOf(piece, record, pieces),
      spanId: isLast ? record.spanId : idOf(16, record.spanId, index),
      name: name ?? record.name,
      attributes: Object.fromEntries(all.filter(([, value]) => value !== undefined && value !== null)),
      events: isLast ? record.events : [],
      links: isLast ? record.links : [],
      statusCode: error ? STATUS_ERROR : 0,
      statusMessage: error ?? '',
    };
  });
}
