import type { JSX } from 'preact';
import type { Finding, StepPlace } from './api-types.ts';
import { OriginBadge, type OriginLink } from './origin-badge.tsx';
import type { WordedOrigin } from './origin-words.ts';

interface FindingSourceProps {
  finding: Finding;
  /** Of the turn that has the finding. */
  traceId: string;
  linkTo(source: StepPlace, call: StepPlace, path: string): OriginLink;
}

/** For an untrusted value, the way to the text that gave it, in whichever turn that is, unless it is another team's. */
export function FindingSource({
  finding: { kind, stepIds, facts },
  traceId,
  linkTo,
}: FindingSourceProps): JSX.Element | null {
  if (kind !== 'untrusted_value' || facts.sourceTraceId === undefined) return null;
  const origin = { from: 'tool', via: facts.via, name: facts.source, untrusted: true } as WordedOrigin;
  const source = { traceId: String(facts.sourceTraceId), stepId: String(facts.sourceStepId) };
  return (
    <p>
      <OriginBadge origin={origin} link={linkTo(source, { traceId, stepId: String(stepIds[0]) }, String(facts.path))} />
    </p>
  );
}
