import type { BacktestReport } from '@navlog/collector/api';
import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber, formatPercent } from '../../i18n/format.ts';
import type { ChangeKind } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { Changes, KIND_LOOKS } from './changes.tsx';
import { t } from './strings.ts';

const formatRange = (least: number, most = least): string => [...new Set([least, most].map(formatPercent))].join(' – ');

export function Report({ report }: { report: BacktestReport }): JSX.Element {
  const { checks, calls, uncheckedCalls, counts, autonomy, changes, baseline, untested } = report;
  const scope = `${t.comparedWith(baseline?.version)}${checks > 0 ? t.scope(checks, calls, uncheckedCalls) : t.noTraffic}`;
  return (
    <Card title={t.result} description={scope} flush>
      {untested.length > 0 && (
        <div class="backtest-remark">
          <Notice tone="escalate">{t.untested(untested)}</Notice>
        </div>
      )}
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
              <span class="muted">{formatRange(autonomy.before, autonomy.beforeAtMost)}</span>
              <ArrowRight />
              <span class="visually-hidden">{t.becomes}</span>
              {formatRange(autonomy.after, autonomy.afterAtMost)}
            </dd>
            <dd class="muted small">{t.autonomyHint}</dd>
          </div>
        )}
      </dl>
      {checks > 0 && changes.length === 0 && (
        <p class="backtest-remark">{untested.length > 0 ? t.noTestedChange : t.noChange}</p>
      )}
      <Changes changes={changes} />
      {counts.undetermined > 0 && <p class="backtest-remark muted small">{t.undeterminedHint}</p>}
    </Card>
  );
}

/** What differs from the record with or without the edit. */
export function Drift({ report: { baseline, drift } }: { report: BacktestReport }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (!baseline || !drift?.changes.length) return null;
  const count = Object.values(drift.counts).reduce((sum, ofKind) => sum + ofKind);
  const toggle = (
    <Button small aria-expanded={open} onClick={() => setOpen(!open)}>
      {open ? t.hideDrift : t.showDrift}
    </Button>
  );
  return (
    <Card title={t.drift} description={t.driftHint(count, baseline.version)} actions={toggle} flush>
      {open && <Changes changes={drift.changes} />}
    </Card>
  );
}
