import './pauses.css';
import { OctagonPause } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Pause } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Stamp } from '../stamp.tsx';
import { Resume } from './resume.tsx';
import { t } from './strings.ts';
import { scopeOf, usePauses } from './use-pauses.ts';

/** The newest pause in full, and the others on one line until they are asked for. */
export function PauseBanner(): JSX.Element {
  const { data, error } = usePauses();
  const [isUnfolded, setUnfolded] = useState(false);
  const pauses = [...(data?.pauses ?? [])].reverse();
  const others = pauses.slice(1);
  return (
    <>
      <div class="visually-hidden" aria-live="polite">
        {pauses[0] && `${t.banner}: ${pauses.length}`}
      </div>
      {pauses.length > 0 && (
        <section class="pause-banner no-print" data-tone="deny" aria-label={t.banner}>
          <ul tabIndex={isUnfolded ? 0 : undefined}>
            {pauses.slice(0, isUnfolded ? undefined : 1).map((pause) => (
              <Line key={pause.id} pause={pause} isStale={error !== undefined} />
            ))}
          </ul>
          {others.length > 0 && (
            <button
              type="button"
              class="pause-more truncate small"
              aria-expanded={isUnfolded}
              onClick={() => setUnfolded(!isUnfolded)}
            >
              <strong>{isUnfolded ? t.fewer : t.more(others.length)}</strong>{' '}
              {!isUnfolded && <ExactText text={others.slice(0, 10).map(scopeOf).join(' · ')} inert />}
            </button>
          )}
        </section>
      )}
    </>
  );
}

function Line({ pause, isStale }: { pause: Pause; isStale: boolean }): JSX.Element {
  return (
    <li>
      <OctagonPause />
      <div class="pause-words grow">
        <strong>
          {t.paused} <ExactText text={scopeOf(pause)} inert />
        </strong>
        <span class="pause-reason" title={pause.reason}>
          <ExactText text={pause.reason} inert />
        </span>
        <Stamp actor={pause.actor} at={pause.startedAt} />
        {pause.followers === 0 && (
          <Badge tone="escalate" outline>
            {t.unheeded}
          </Badge>
        )}
        {isStale && <Badge outline>{t.stale}</Badge>}
      </div>
      <Resume pause={pause} />
    </li>
  );
}
