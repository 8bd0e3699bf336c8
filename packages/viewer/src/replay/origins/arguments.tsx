import type { ValueOrigin } from '@navlog/collector/api';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { allMembersOf, literalOf } from '../../ui/json-paths.ts';
import type { OriginLink } from '../../ui/origin-badge.tsx';
import { OriginsFailed, OriginTree } from '../../ui/origin-tree.tsx';
import { parseJson } from '../../ui/parse-json.ts';
import { cutBadge, Payload, Section } from '../detail/parts.tsx';
import { soughtOf } from '../model/origin-links.ts';
import type { Frame } from '../model/recording.ts';
import { useStepOrigins } from './step-origins.tsx';
import { t } from './strings.ts';
import { useFollow } from './use-follow.ts';

/** A call may have run with other arguments than were judged, and then the run's origins say nothing of those. */
function asJudged(origins: ValueOrigin[], text: string): ValueOrigin[] {
  const tree = parseJson(text);
  if (!tree) return origins;
  const judged = new Map(allMembersOf(tree).map(({ path, value }) => [path, value]));
  return origins.flatMap((origin) => {
    const { path, value: ran } = origin;
    const value = judged.get(path);
    if (value === undefined) return [];
    const written = typeof value === 'string' ? value : literalOf(value);
    const isSame =
      written === ran || Number(written) === Number(ran) || (ran.endsWith('…') && written.startsWith(soughtOf(ran)));
    return isSame ? origin : { path, value: written, from: 'unknown', traceId: null, stepId: null };
  });
}

/** A call's arguments, each with its origin, which leads to the step that gave it. */
export function Arguments({ title, text, frame }: { title: string; text: string | null; frame: Frame }): JSX.Element {
  const { call, current } = useStepOrigins();
  const follow = useFollow();
  const traced = call?.data;
  const isOfRun = frame.step.kind !== 'tool' && frame.chapter.byStepId.get(traced?.stepId ?? '')?.step.kind === 'tool';
  const origins = useMemo(
    () => (traced && text && isOfRun ? asJudged(traced.values, text) : traced?.values),
    [traced, text],
  );
  if (text === null || !call) return <Payload title={title} text={text} />;

  function linkTo({ traceId, stepId, path }: ValueOrigin): OriginLink | undefined {
    if (!traced || !traceId || !stepId) return undefined;
    return follow({ traceId, stepId }, { traceId: frame.chapter.turn.traceId, stepId: traced.stepId }, path);
  }
  const standing = traced || call.error ? undefined : call.loading ? t.tracing : t.notTraced;
  return (
    <Section title={title} note={standing ?? cutBadge(text)}>
      {call.error && <OriginsFailed error={call.error} onRetry={call.reload} />}
      <OriginTree text={text} origins={origins} linkTo={linkTo} current={current} />
    </Section>
  );
}
