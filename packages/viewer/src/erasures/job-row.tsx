import { Check, CircleAlert, Hourglass, LoaderCircle } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime, formatExact, formatPercent } from '../i18n/format.ts';
import { Badge } from '../ui/badge.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { Counts } from './counts.tsx';
import { t } from './strings.ts';
import type { ErasureJob } from './types.ts';

const LOOKS = {
  searching: { tone: 'neutral', icon: LoaderCircle },
  clearing: { tone: 'neutral', icon: LoaderCircle },
  done: { tone: 'allow', icon: Check },
  failed: { tone: 'deny', icon: CircleAlert },
} as const;

export function JobRow({ job }: { job: ErasureJob }): JSX.Element {
  const { state, searched, waitingFor, requestedAt } = job;
  return (
    <li>
      <div class="row">
        <span role="status">
          {waitingFor ? (
            <Badge tone="escalate" icon={Hourglass}>
              {t.waiting}
            </Badge>
          ) : (
            <Badge {...LOOKS[state]}>
              {t.states[state]}
              {state === 'searching' && searched > 0 && ` ${formatPercent(searched)}`}
            </Badge>
          )}
        </span>
        <strong class="grow">
          #{job.id} {t.kinds[job.kind]}
        </strong>
        <span class="muted small">
          <TraceText text={job.actor} inert /> ·{' '}
          <time dateTime={requestedAt} title={formatExact(requestedAt)}>
            {formatDateTime(requestedAt)}
          </time>
        </span>
      </div>
      {state !== 'searching' && <Counts counts={job} />}
      {waitingFor && state === 'clearing' && <p>{t.copiesRemain}</p>}
      {waitingFor && (
        <p>
          {t.waits[waitingFor.reason]} {waitingFor.detail && <code>{waitingFor.detail}</code>}
        </p>
      )}
      {state === 'failed' && <p>{t.failedWhy}</p>}
      {job.lostKeys.map((fingerprint) => (
        <p key={fingerprint} class="muted">
          {t.lostKey(fingerprint)}
        </p>
      ))}
    </li>
  );
}
