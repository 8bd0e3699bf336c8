import type { JSX } from 'preact';
import { api } from '../ui/api.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { ExactPassage } from '../ui/exact-text.tsx';
import { Card } from '../ui/layout.tsx';
import { useApi } from '../ui/use-api.ts';
import { t } from './strings.ts';

const EARLIER_TURNS = 3;

/** What the user said just before, without which a turn such as "Yes, go ahead" cannot be judged. */
export function EarlierWords({ sessionId, traceId, requestedAt }: InboxDetail): JSX.Element | null {
  const page = useApi(
    api.sessions[':id'].$get,
    sessionId === traceId ? null : { param: { id: sessionId }, query: {} },
  ).data;
  const turns = page?.turns ?? [];
  const earlier = turns.filter((turn) => turn.traceId !== traceId && turn.startedAt < requestedAt);
  // In a very long session the first page ends well before this turn.
  const reachesTurn = !page?.nextCursor || earlier.length < turns.length;
  // An agent and its gateway may each have recorded a turn.
  const twin = turns.find((turn) => turn.traceId === traceId)?.countedIn;
  const inputs = earlier.flatMap((turn) => (turn.countedIn || turn.traceId === twin ? [] : (turn.input ?? [])));
  const said = reachesTurn ? inputs.slice(-EARLIER_TURNS) : [];
  if (said.length === 0) return null;
  return (
    <Card title={t.saidEarlier}>
      <div class="stack">
        {said.map((text, index) => (
          <blockquote key={index} class="request-earlier">
            <ExactPassage text={text} foldAt={200} />
          </blockquote>
        ))}
      </div>
    </Card>
  );
}
