import './origins.css';
import { CornerUpRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { OriginBadge } from '../../../ui/origin-badge.tsx';
import { wordOrigin } from '../../../ui/origin-words.ts';
import { Failed } from '../../../ui/states.tsx';
import { frameAt, toolOf } from '../../model/origin-links.ts';
import { useStepOrigins } from '../../origins/step-origins.tsx';
import { useFollow } from '../../origins/use-follow.ts';
import { useReplay } from '../../replay-context.ts';
import { t } from './strings.ts';
import { Argument } from './uses.tsx';

/** Says which argument was followed to this step, and leads back to its call. */
export function Arrival(): JSX.Element | null {
  const recording = useReplay().player.recording.value;
  const { arrival } = useStepOrigins();
  const follow = useFollow();
  if (!arrival) return null;
  const { call, path, origin: load } = arrival;
  const [origin, step] = [load.data, frameAt(recording, call)?.step];
  if (origin === undefined) return <Failed load={load} what={t.arrivalFailed} />;
  return (
    <section class="arrival" data-tone={origin?.untrusted ? 'deny' : 'accent'} tabIndex={-1} aria-label={t.followed}>
      {origin && (
        <p class="row">
          <Argument tool={step ? toolOf(step) : ''} path={path} value={origin.value} />
          <OriginBadge origin={origin} />
        </p>
      )}
      <p class="row">
        <span class="arrival-meaning">{origin ? wordOrigin(origin).meaning : t.notFromHere}</span>
        <a class="button button-default button-small" {...follow(call, call, path)}>
          <CornerUpRight />
          {t.toCall}
        </a>
      </p>
    </section>
  );
}
