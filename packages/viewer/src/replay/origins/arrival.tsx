import './origins.css';
import { CornerUpRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { ExactText } from '../../ui/exact-text.tsx';
import { OriginBadge } from '../../ui/origin-badge.tsx';
import { wordOrigin } from '../../ui/origin-words.ts';
import { frameAt, toolOf } from '../model/origin-links.ts';
import { useReplay } from '../replay-context.ts';
import { useStepOrigins } from './step-origins.tsx';
import { t } from './strings.ts';
import { useFollow } from './use-follow.ts';
import { Failed } from './uses.tsx';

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
      <div class="arrival-what">
        {origin && (
          <p class="row">
            <code class="truncate">
              {path && (
                <span class="muted">
                  <ExactText text={path} />:{' '}
                </span>
              )}
              <ExactText text={origin.value} />
            </code>
            <OriginBadge origin={origin} />
          </p>
        )}
        <p>{origin ? wordOrigin(origin).meaning : t.notFromHere}</p>
      </div>
      <a class="button button-default button-small arrival-back" {...follow(call, call, path)}>
        <CornerUpRight />
        <span class="truncate">
          {t.toCall} {step && <ExactText text={toolOf(step)} inert />}
        </span>
      </a>
    </section>
  );
}
