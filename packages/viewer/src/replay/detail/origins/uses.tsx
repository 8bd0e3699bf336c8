import './origins.css';
import { CornerDownRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { Badge } from '../../../ui/badge.tsx';
import { ExactText } from '../../../ui/exact-text.tsx';
import { UntrustedBadge } from '../../../ui/origin-badge.tsx';
import { Failed } from '../../../ui/states.tsx';
import type { Use } from '../../model/origin-links.ts';
import { useStepOrigins } from '../../origins/step-origins.tsx';
import { useFollow } from '../../origins/use-follow.ts';
import { useReplay } from '../../replay-context.ts';
import { t as replay } from '../../strings.ts';
import { Paged, Section } from '../parts.tsx';
import { t as detail } from '../strings.ts';
import { t } from './strings.ts';

/** What a step ended up in. With `onlyIfAny` it is silent when that is nothing, as it is for most model calls. */
export function Uses({ onlyIfAny = false }: { onlyIfAny?: boolean }): JSX.Element | null {
  const { uses, finder } = useStepOrigins();
  const count = uses?.data?.length ?? 0;
  if (!uses || (onlyIfAny && count === 0 && !uses.error)) return null;
  const note = uses.data ? t.useCount(count) : !uses.error && t.tracing;
  return (
    <Section title={t.endedUpIn} note={note}>
      <Failed load={uses} what={t.usesFailed} />
      <Failed load={finder} what={t.highlightFailed} />
      {count > 0 && (
        <div class="uses">
          <Paged items={uses.data ?? []} size={8}>
            {(use, index) => <UseLink key={index} use={use} />}
          </Paged>
        </div>
      )}
    </Section>
  );
}

function UseLink({ use }: { use: Use }): JSX.Element {
  const { path, stopped, untrusted } = use;
  const chapter = useReplay().player.recording.value.byTraceId.get(use.traceId);
  return (
    <a class="use" {...useFollow()(use, use, path)}>
      <CornerDownRight class="muted" />
      <Argument {...use} />
      <span class="row">
        {untrusted && <UntrustedBadge />}
        {stopped && <Badge outline>{detail.notRun}</Badge>}
        {chapter && <span class="muted">{replay.turn(chapter.number)}</span>}
      </span>
    </a>
  );
}

export function Argument({ tool, path, value }: Pick<Use, 'tool' | 'path' | 'value'>): JSX.Element {
  return (
    <span class="argument truncate">
      <strong>
        <ExactText text={tool} inert />
      </strong>{' '}
      <code>
        {path && (
          <span class="muted">
            <ExactText text={path} inert />:{' '}
          </span>
        )}
        <ExactText text={value} inert />
      </code>
    </span>
  );
}
