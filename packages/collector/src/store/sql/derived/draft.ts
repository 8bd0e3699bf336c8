import type { PriceBook } from '@navlog/sdk/pricing';
import type { TraceRecord } from '../../../model/records.ts';
import type { Projection } from '../../../pipeline/chain/project-trace.ts';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import { textTerms } from '../../../pipeline/search/turn-terms.ts';
import type { CostSamples } from '../../across/costs.ts';
import { type Mentions, mentionsOf } from '../../across/mentions.ts';
import { NO_CONTEXT, projectStored } from './project-stored.ts';

export interface Deriver {
  prices: PriceBook;
  redactor: Redactor;
  /** A rebuild gathers the agents' usual costs here, so that the stored ones stay right until it has finished. */
  resampled?: CostSamples;
  /** A trace that cannot be projected is stored all the same, as no turn, until a later version reindexes it. */
  onFault(error: unknown, traceId: string): void;
}

/** All that can be derived from one trace alone. This is the costly part, so it is done before any lock is taken. */
export interface Draft {
  record: TraceRecord;
  content: { projection: Projection; terms: string; mentions: Mentions } | null;
}

export interface KeyedDraft extends Draft {
  key: number;
  revision: number;
}

export const sessionOf = ({ content }: Draft): string | undefined => content?.projection.turn.sessionId;

export function draftOf(record: TraceRecord, recordJson: string, { prices, onFault }: Deriver): Draft {
  try {
    const projection = projectStored(record, NO_CONTEXT, { prices });
    if (!projection) return { record, content: null };
    const { turn } = projection;
    return { record, content: { projection, terms: textTerms(turn, recordJson), mentions: mentionsOf(turn) } };
  } catch (error) {
    onFault(error, record.traceId);
    return { record, content: null };
  }
}
