import './session-rows.css';
import type { JSX } from 'preact';
import { formatCosts, formatDateTime, formatDuration, formatExact, formatMoney } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { SessionSummary } from '../ui/api-types.ts';
import { ApprovalBadge, Badge, FindingBadge, OutcomeBadge, StatusBadge } from '../ui/badge.tsx';
import { displayName } from '../ui/display-names.ts';
import { IDENTITY_KEYS, tagsOf } from '../ui/identity.ts';
import { STATUS_LOOKS } from '../ui/looks.ts';
import { TagList } from '../ui/tag-list.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { useTurnFilter, withoutValue, withValue } from '../ui/turn-filter.ts';
import { useZone } from '../ui/zoned-period.ts';
import { ChainPicture } from './chain-picture.tsx';
import { t } from './strings.ts';

/** The environment seldom tells one row from another, so it comes last. */
const NAMED_BY = [...IDENTITY_KEYS.filter((key) => key !== 'environment'), 'environment'] as const;

const ANSWERS = ['approved', 'rejected', 'expired', 'unknown'] as const;

interface SessionRowsProps {
  sessions: SessionSummary[];
  sort: string | undefined;
  urlOf: (session: SessionSummary) => string;
}

export function SessionRows({ sessions, sort, urlOf }: SessionRowsProps): JSX.Element {
  return (
    <>
      <div class="session-row session-columns wide-only" aria-hidden="true">
        <span>{t.columns.request}</span>
        <span class="chain-picture">{t.columns.chain}</span>
        <span>{t.columns.signals}</span>
        <span class="session-cost">{t.columns.cost}</span>
        <span class="session-time">{t.columns.started}</span>
      </div>
      <ul class="session-rows" data-sort={sort} aria-label={t.title}>
        {sessions.map((session) => (
          <Row key={session.id} session={session} url={urlOf(session)} />
        ))}
      </ul>
    </>
  );
}

function Row({ session, url }: { session: SessionSummary; url: string }): JSX.Element {
  const zone = useZone();
  const { input, verdicts, wouldBlock, findings, status, cost, convertedCost, unpricedCalls, startedAt } = session;
  // The status says so already.
  const approvals = {
    ...session.approvals,
    ...(status === 'not_run' && session.approvals.approved === 1 && { approved: 0 }),
  };
  const interceptions = [
    ['deny', verdicts.deny],
    ['escalate', verdicts.escalate],
    ['would_block', wouldBlock],
  ] as const;
  return (
    <li>
      <a class="session-row" href={url}>
        <div class="session-request">
          <p class={input ? 'truncate' : 'muted'}>
            <TraceText text={input || t.noInput} inert />
          </p>
          <p class="dotted muted small">
            {NAMED_BY.map(
              (field) =>
                session[field] && (
                  <span key={field} class="truncate" title={words.field[field]}>
                    <TraceText text={displayName(field, session[field]) ?? session[field]} inert />
                  </span>
                ),
            )}
            {session.turnCount > 1 && <span>{t.turns(session.turnCount)}</span>}
          </p>
        </div>
        <ChainPicture chain={session.chain} />
        <div class="session-signals">
          {status !== 'completed' && <StatusBadge status={status} />}
          {interceptions.map(
            ([outcome, count]) => count > 0 && <OutcomeBadge key={outcome} outcome={outcome} count={count} />,
          )}
          {ANSWERS.map(
            (answer) =>
              approvals[answer] > 0 && <ApprovalBadge key={answer} outcome={answer} count={approvals[answer]} />,
          )}
          {status !== 'failed' && session.chain.includes('x') && (
            <Badge {...STATUS_LOOKS.failed} outline>
              {t.toolError}
            </Badge>
          )}
          {findings.map((kind) => (
            <FindingBadge key={kind} kind={kind} />
          ))}
        </div>
        <div class="session-cost">
          {Object.entries(cost).map(([currency, amount]) => (
            <p key={currency}>{formatMoney(amount, currency)}</p>
          ))}
          {convertedCost && (
            <p class="muted small" title={t.converted}>
              ≈ {formatCosts(convertedCost)}
            </p>
          )}
          {session.estimatedCalls > 0 && <p class="muted small">{words.estimated}</p>}
          {unpricedCalls > 0 && <p class="muted small">{t.unpriced(unpricedCalls)}</p>}
        </div>
        <div class="session-time number">
          <time dateTime={startedAt} title={formatExact(startedAt, zone)}>
            {formatDateTime(startedAt, zone)}
          </time>
          <p class="session-duration muted small" title={t.duration}>
            {formatDuration(session.durationMs)}
          </p>
        </div>
      </a>
      <RowTags session={session} />
    </li>
  );
}

/** They lie beside the row's link, since a link cannot hold buttons. */
function RowTags({ session }: { session: SessionSummary }): JSX.Element {
  const [filter, setFilter] = useTurnFilter();
  const chosen = filter.tag ?? [];
  const toggle = (tag: string): void =>
    setFilter({ tag: (chosen.includes(tag) ? withoutValue : withValue)(filter, 'tag', tag) });
  return <TagList tags={tagsOf([session])} filter={{ chosen, toggle }} />;
}
