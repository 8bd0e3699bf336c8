import type { PriceBook } from '@navlog/sdk/pricing';
import type { TraceRecord } from '../../../model/records.ts';
import { setAsideTurn, type TurnOutline } from '../../../model/set-aside-turn.ts';
import { storedId } from '../../../model/stored-id.ts';
import type { Finding } from '../../../model/turn.ts';
import type { Projection } from '../../../pipeline/chain/project-trace.ts';
import { SESSION_KEYS, USER_KEYS } from '../../../pipeline/dialects/dialects.ts';
import { firstLabel } from '../../../pipeline/dialects/values.ts';
import { type Doubts, doubtsOf } from '../../../pipeline/findings/arguments/doubts.ts';
import { NO_BACKSTAGE } from '../../../pipeline/origins/backstage.ts';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import { findingTerms, textTerms } from '../../../pipeline/search/turn-terms.ts';
import type { CostSamples } from '../../across/costs.ts';
import { type Mentions, mentionsOf } from '../../across/mentions.ts';
import { NO_CONTEXT, projectStored } from './project-stored.ts';

export interface Traced {
  sessionId: string;
  findings: Finding[];
  /** Of a new session, all of whose turns are in this commit. */
  turnCount?: number;
}

export interface Deriver {
  prices: PriceBook;
  redactor: Redactor;
  /** A rebuild gathers the agents' usual costs here, so that the stored ones stay right until it has finished. */
  resampled?: CostSamples;
  /** What the tracing of their sessions has just found in the arguments of some turns, by trace id. */
  traced?: ReadonlyMap<string, Traced> | undefined;
  /** Told of a trace that cannot be projected. It is stored all the same, and shown as set aside. */
  onFault(error: unknown, traceId: string): void;
}

/** All that can be derived from one trace alone. This is the costly part, so it is done before any lock is taken. */
export interface Draft {
  record: TraceRecord;
  content: { projection: Projection; terms: string; mentions: Mentions; doubts: Doubts } | null;
}

export interface KeyedDraft extends Draft {
  key: number;
  revision: number;
  /** Its record is the one that it was last derived from. */
  isUnchanged?: boolean;
}

export const sessionOf = ({ content }: Draft): string | undefined => content?.projection.turn.sessionId;

function contentOf(projection: Projection, recordJson: string): Draft['content'] {
  const { turn } = projection;
  const doubts = doubtsOf(projection);
  const terms = textTerms(turn, recordJson) + (doubts.hasLooseId ? ` ${findingTerms('invented_id')}` : '');
  return { projection, terms, mentions: mentionsOf(turn), doubts };
}

/** As little as is needed to show a trace in its session, and to erase it with its user. */
function outlineOf({ traceId, spans }: TraceRecord): TurnOutline {
  const named = (keys: string[]): string | null => {
    const id = spans.map(({ attributes }) => firstLabel(attributes, keys)).find((found) => found !== null);
    return id ? storedId(id) : null;
  };
  const startedMs = Number((spans[0]?.startNs ?? 0n) / 1_000_000n);
  return {
    traceId,
    sessionId: named(SESSION_KEYS) ?? traceId,
    user: named(USER_KEYS),
    spanCount: spans.length,
    startedMs,
  };
}

export function draftOf(
  record: TraceRecord,
  recordJson: string,
  { prices, onFault }: Pick<Deriver, 'prices' | 'onFault'>,
): Draft {
  try {
    const projection = projectStored(record, NO_CONTEXT, { prices });
    return { record, content: projection && contentOf(projection, recordJson) };
  } catch (error) {
    onFault(error, record.traceId);
    const turn = setAsideTurn(outlineOf(record));
    const projection = { turn, backstage: NO_BACKSTAGE, responses: [], waits: [], service: null, rank: 0 };
    return { record, content: contentOf(projection, recordJson) };
  }
}
