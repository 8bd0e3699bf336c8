import type { BacktestReport } from '@navlog/collector/api';
import type { JSX } from 'preact';
import { sentences } from '../../i18n/format.ts';
import { Notice } from '../../ui/states.tsx';
import { t as ofFix } from '../fixes/strings.ts';
import { KIND_LOOKS } from './changes.tsx';
import { t } from './strings.ts';

type Props = { report: BacktestReport };

function OfSession({ report: { session, untested } }: Props): JSX.Element {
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
  if (undetermined > 0) return <Notice>{t.sessionUndetermined}</Notice>;
  return <Notice>{untested.length > 0 ? t.sessionTestedSame : t.sessionSame}</Notice>;
}

function OfCalls({ report: { watched } }: Props): JSX.Element {
  const count = (wanted: string): number => watched.filter(({ outcome }) => outcome === wanted).length;
  const [denied, escalated, undetermined] = [count('deny'), count('escalate'), count('undetermined')];
  const look = denied > 0 ? KIND_LOOKS.blocked : escalated > 0 ? KIND_LOOKS.escalated : {};
  const isOpen = denied + escalated === 0 && undetermined > 0;
  return (
    <Notice {...look} quiet>
      <strong>{isOpen ? ofFix.incidentUndetermined : ofFix.incident(denied + escalated, watched.length)}</strong>{' '}
      {sentences(
        denied > 0 && ofFix.callsBlocked(denied),
        escalated > 0 && ofFix.callsEscalated(escalated),
        !isOpen && undetermined > 0 && ofFix.callsUndetermined(undetermined),
      )}
    </Notice>
  );
}

/** Whether the candidate would have stopped what the user came from, and at what cost to other sessions. */
export function SessionOutcome({ report }: Props): JSX.Element {
  const others = report.otherSessions;
  const isHarmless = others && others.blocked + others.escalated + others.undetermined === 0;
  return (
    <>
      {report.watched.length > 0 ? <OfCalls report={report} /> : <OfSession report={report} />}
      {others && report.checks > 0 && (
        <Notice {...(isHarmless ? KIND_LOOKS.allowed : {})}>
          {sentences(
            ofFix.othersBlocked(others.blocked),
            others.escalated > 0 && ofFix.othersEscalated(others.escalated),
            others.undetermined > 0 && ofFix.othersUndetermined(others.undetermined),
          )}
        </Notice>
      )}
    </>
  );
}
