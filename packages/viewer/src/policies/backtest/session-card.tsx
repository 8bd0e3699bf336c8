import type { BacktestReport } from '@navlog/collector/api';
import { Play, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Fix } from '../../ui/api-types.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { replayUrl } from '../../ui/urls.ts';
import { FixText } from '../fixes/fix-text.tsx';
import { t as fixWords } from '../fixes/strings.ts';
import type { NewRule } from './add-rule.ts';
import { Changes } from './changes.tsx';
import type { Start } from './load-start.ts';
import { SessionCalls } from './session-calls.tsx';
import { SessionOutcome } from './session-outcome.tsx';
import { t } from './strings.ts';

interface SessionCardProps extends Pick<Start, 'turns' | 'fixes'> {
  session: string;
  /** Those of `fixes` that the candidate has. */
  added: Fix[];
  /** YAML that could not be written into the candidate. */
  byHand: string[];
  report: BacktestReport | undefined;
  onPick: (rule: NewRule) => void;
  onFix: (fix: Fix) => void;
}

/** The session that the user came from: what could be added for it, and what the candidate makes of it. */
export function SessionCard(props: SessionCardProps): JSX.Element {
  const { session, turns, fixes, added, byHand, report, onPick, onFix } = props;
  const replay = (
    <LinkButton small icon={Play} href={replayUrl(session)}>
      {t.openReplay}
    </LinkButton>
  );
  return (
    <Card title={t.session} description={t.againstSession} actions={replay} flush>
      <div class="stack backtest-remark">
        {fixes.map((fix) => (
          <div key={fix.id} class="row backtest-fix">
            <FixText fix={fix} />
            {!added.includes(fix) && (
              <Button small icon={Plus} onClick={() => onFix(fix)}>
                {fixWords.add}
              </Button>
            )}
          </div>
        ))}
        {added.length === 0 && <SessionCalls turns={turns} onPick={onPick} />}
        {byHand.length > 0 && (
          <Notice tone="escalate">
            {t.cannotAdd}
            <pre>{byHand.join('\n')}</pre>
          </Notice>
        )}
        <div role="status" class="stack">
          {report && <SessionOutcome report={report} />}
        </div>
      </div>
      {report?.session && <Changes changes={report.session.changes} />}
    </Card>
  );
}
