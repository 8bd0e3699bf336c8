import type { BacktestReport } from '@navlog/collector/api';
import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatNumber, formatPercent } from '../../i18n/format.ts';
import type { ChangeKind, Comparison } from '../../ui/api-types.ts';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { Changes, KIND_LOOKS } from './changes.tsx';
import { t } from './strings.ts';

export function Report({ report }: { report: BacktestReport }): JSX.Element {
  const { checks, calls, uncheckedCalls, counts, autonomy, changes } = report;
  return (
    <Card title={t.result} description={checks > 0 ? t.scope(checks, calls, uncheckedCalls) : t.noTraffic} flush>
      <dl class="backtest-figures">
        {(Object.keys(KIND_LOOKS) as ChangeKind[]).map((kind) => (
          <div key={kind} data-tone={counts[kind] > 0 ? KIND_LOOKS[kind].tone : 'neutral'}>
            <dt>{t.kind[kind]}</dt>
            <dd class="toned number">{formatNumber(counts[kind])}</dd>
          </div>
        ))}
        {autonomy && (
          <div class="backtest-autonomy">
            <dt>{t.autonomy}</dt>
            <dd class="row number">
              <span class="muted">{formatPercent(autonomy.before)}</span>
              <ArrowRight />
              <span class="visually-hidden">{t.becomes}</span>
              {[...new Set([autonomy.after, autonomy.afterAtMost].map(formatPercent))].join(' – ')}
            </dd>
            <dd class="muted small">{t.autonomyHint}</dd>
          </div>
        )}
      </dl>
      {checks > 0 && changes.length === 0 && <p class="backtest-remark">{t.noChange}</p>}
      <Changes changes={changes} />
      {counts.undetermined > 0 && <p class="backtest-remark muted small">{t.undeterminedHint}</p>}
    </Card>
  );
}

/** In one sentence, whether the candidate would have stopped the session that the user came from. */
export function SessionOutcome({ session }: { session: Comparison | null }): JSX.Element {
  if (!session) return <Notice>{t.sessionGone}</Notice>;
  const { blocked, undetermined } = session.counts;
  const escalated = session.changes
    .filter(({ kind, before }) => kind === 'escalated' && before !== 'deny')
    .reduce((sum, { count }) => sum + count, 0);
  if (blocked > 0)
    return (
      <Notice {...KIND_LOOKS.blocked} quiet>
        {t.sessionBlocked(blocked)}
      </Notice>
    );
  if (escalated > 0) return <Notice {...KIND_LOOKS.escalated}>{t.sessionEscalated(escalated)}</Notice>;
  return <Notice>{undetermined > 0 ? t.sessionUndetermined : t.sessionSame}</Notice>;
}
