import { Check, CircleSlash, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatCosts, formatDateTime, formatExact, formatNumber, formatRelative, sentences } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import type { Source } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { Facts } from '../ui/layout.tsx';
import { isLimited } from '../ui/reach.ts';
import { Notice } from '../ui/states.tsx';
import { t } from './strings.ts';

const STATE_LOOKS = {
  understood: { tone: 'allow', icon: Check },
  incomplete: { tone: 'escalate', icon: TriangleAlert },
  no_turn: { tone: 'deny', icon: CircleSlash },
  refused: { tone: 'deny', icon: CircleSlash },
  metrics_only: { tone: 'deny', icon: CircleSlash },
  background: { outline: true },
  unread: { outline: true },
} as const;

/** For our own sentences, which have code between backticks. */
export function WithCode({ text }: { text: string }): JSX.Element {
  return <>{text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

function Figures({
  title,
  figures,
}: {
  title: string;
  figures: [name: string, value: number | string | null][];
}): JSX.Element {
  return (
    <div>
      <h4 class="muted small">{title}</h4>
      <Facts
        inline
        items={figures.map(([name, value]) => [name, typeof value === 'number' ? formatNumber(value) : value])}
      />
    </div>
  );
}

function GapNote({ gap: { kind, missing, of, mended, models, advice } }: { gap: Source['gaps'][number] }): JSX.Element {
  if (mended) return <Notice icon={Check}>{t.mended(t.gap[kind])}</Notice>;
  return (
    <Notice tone="escalate" icon={TriangleAlert}>
      <strong>{t.gap[kind]}</strong> {sentences(t.inTurns(missing, of), models.length > 0 && t.models(models))}
      <p>
        <WithCode text={advice[language.value]} />
      </p>
    </Notice>
  );
}

function whyNoTurn({ state, latest: { traces, spans, unrecognised } }: Source): string {
  if (traces === 0) return state === 'metrics_only' ? t.noTurn.onlyMetrics : t.noTurn.noPrompt;
  if (unrecognised > 0 && unrecognised === spans) return t.noTurn.unrecognised;
  return spans === 0 ? t.noTurn.onlyLogs : t.noTurn.noAgentStep;
}

function SpentOutside({ calls, tokens, cost, unpricedCalls }: Source['latest']['outsideTurns']): JSX.Element {
  return (
    <p class="dotted small">
      <span>{t.outsideTurns(calls, tokens)}</span>
      {unpricedCalls < calls && <span>{formatCosts(cost)}</span>}
      {unpricedCalls > 0 && <span>{t.unpriced(unpricedCalls)}</span>}
    </p>
  );
}

export function SourceRow({ source }: { source: Source }): JSX.Element {
  const { scope, state, lastSeenAt, totals, refused, latest, gaps } = source;
  return (
    <li>
      <div>
        <h3 class={scope && 'mono'}>{scope || t.unnamedScope}</h3>
        <p class="row">
          <Badge {...STATE_LOOKS[state]}>{t.state[state]}</Badge>
          <time class="muted small" dateTime={lastSeenAt} title={formatExact(lastSeenAt)}>
            {t.lastSeen(formatRelative(lastSeenAt))}
          </time>
        </p>
      </div>
      {totals ? (
        <Figures
          title={t.totalSince(formatDateTime(totals.since))}
          figures={[
            [t.spans, totals.spans || null],
            [t.logs, totals.logs || null],
            [t.metrics, totals.metrics || null],
          ]}
        />
      ) : (
        <p class="muted small">{isLimited('dashboard') ? t.sharedTotals : t.noTotals}</p>
      )}
      {latest.traces > 0 && (
        <Figures
          title={t.inLatest(latest.traces)}
          figures={[
            [t.spans, latest.spans],
            [t.logs, latest.logs || null],
            [t.steps, latest.steps],
            [t.unrecognised, latest.unrecognised || null],
            [t.turns, latest.turns],
            [t.lastTurn, latest.lastTurnAt && formatRelative(latest.lastTurnAt)],
          ]}
        />
      )}
      <div class="sources-notes">
        {(state === 'no_turn' || state === 'metrics_only') && (
          <Notice tone="deny" quiet>
            <WithCode text={whyNoTurn(source)} />
          </Notice>
        )}
        {(state === 'background' || state === 'unread') && <p class="muted small">{t.stateHint[state]}</p>}
        {latest.outsideTurns.calls > 0 && <SpentOutside {...latest.outsideTurns} />}
        {refused.map(({ reason, count, lastAt }) => (
          <Notice key={reason} tone="deny" quiet>
            <strong>{t.refused(count, reason === 'unreadable')}</strong> {t.lastRefused(formatRelative(lastAt))}
            <p>
              <WithCode text={t.refusal[reason]} />
            </p>
          </Notice>
        ))}
        {gaps.map((gap) => (
          <GapNote key={gap.kind} gap={gap} />
        ))}
      </div>
    </li>
  );
}
