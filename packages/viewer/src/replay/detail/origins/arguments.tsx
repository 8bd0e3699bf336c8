import type { ValueOrigin } from '@navlog/collector/api';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { OriginLink } from '../../../ui/origin-badge.tsx';
import { OriginsFailed, OriginTree } from '../../../ui/origin-tree.tsx';
import { asJudged } from '../../model/as-judged.ts';
import type { Frame } from '../../model/recording.ts';
import { useStepOrigins } from '../../origins/step-origins.tsx';
import { useFollow } from '../../origins/use-follow.ts';
import { cutBadge, Payload, Section } from '../parts.tsx';
import { t } from './strings.ts';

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
      <OriginsFailed load={call} />
      <OriginTree text={text} origins={origins} linkTo={linkTo} current={current} />
    </Section>
  );
}

/** An approval with no verdict records no arguments. The collector may know them from the model's request. */
export function AskedArguments({ title, frame }: { title: string; frame: Frame }): JSX.Element | null {
  const { call } = useStepOrigins();
  if (call?.error) return <OriginsFailed load={call} />;
  const values = call?.data?.values.map(({ path, value }) => [path, value]) ?? [];
  return values.length > 0 ? (
    <Arguments title={title} frame={frame} text={JSON.stringify(Object.fromEntries(values))} />
  ) : null;
}
