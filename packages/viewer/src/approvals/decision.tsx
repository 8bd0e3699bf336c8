import { ArrowRight, Check } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime } from '../i18n/format.ts';
import { can, isAnonymous } from '../shell/me.ts';
import { api } from '../ui/api.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { ExactPassage, ExactText } from '../ui/exact-text.tsx';
import { Card, Field } from '../ui/layout.tsx';
import { reaches } from '../ui/reach.ts';
import { Notice } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useApi } from '../ui/use-api.ts';
import { DecisionForm } from './decision-form.tsx';
import { Doubts } from './doubts.tsx';
import { OutcomeOf } from './request-rows.tsx';
import { SignInNotice } from './sign-in-notice.tsx';
import { t } from './strings.ts';
import { type Deciding, type Receipt, useDecision } from './use-decision.ts';
import type { LoadedOrigins } from './use-request-origins.ts';

/** What came of a request that is settled. */
function endingOf({ status, use, usedAt, usableUntil, withdrawn }: InboxDetail): string | null {
  if (status === 'expired') return withdrawn ? t.withdrawn : t.expired;
  if (usedAt) return t.used(formatDateTime(usedAt));
  if (usableUntil) return (use === 'usable' ? t.usable : t.lapsed)(formatDateTime(usableUntil));
  return use && t.abandoned;
}

interface DecisionProps {
  detail: InboxDetail;
  origins: LoadedOrigins;
  onChange: () => void;
}

/** The decisions so far, and the form for one's own while the request is open. */
export function Decision({ detail, origins, onChange }: DecisionProps): JSX.Element {
  const { kind, status, votes, approversNeeded } = detail;
  const deciding = useDecision(detail, onChange);
  const isOpen = status === 'pending';
  const hasForm = isOpen && ((can('approve') && reaches('approve', detail)) || isAnonymous());
  const ending = endingOf(detail);
  return (
    <Card title={t.decision}>
      <div class="stack">
        <Doubts origins={origins} isOpen={isOpen} />
        <div class="stack request-votes" role="status">
          {votes.map(({ approver, approved, comment, at }) => (
            <div key={approver + at}>
              <div class="row">
                <OutcomeOf kind={kind} status={approved ? 'approved' : 'rejected'} />
                <strong class="request-person">
                  <ExactText text={approver} />
                </strong>
                <span class="muted small">{formatDateTime(at)}</span>
              </div>
              {comment && <ExactPassage text={comment} />}
            </div>
          ))}
          {ending && <p>{ending}</p>}
          {isOpen && approversNeeded > 1 && (
            <Notice tone="escalate">
              <strong>{t.approvedSoFar(votes.length, approversNeeded)}</strong>
              <p>{t.needsTwo}</p>
            </Notice>
          )}
          {deciding.receipt && <ReceiptNotice receipt={deciding.receipt} isOpen={isOpen} />}
        </div>
        {deciding.refusal && <Notice tone="deny">{deciding.refusal.message}</Notice>}
        {isOpen && <SignInNotice />}
        {hasForm && <DecisionForm detail={detail} deciding={deciding} />}
        {isOpen && !hasForm && <p class="muted">{can('approve') ? t.notYours : t.mayNotDecide}</p>}
        {!hasForm && deciding.comment.trim() && !deciding.busy && <UnsentComment {...deciding} />}
        {!isOpen && <NextLink kind={kind} />}
      </div>
    </Card>
  );
}

function ReceiptNotice({ receipt, isOpen }: { receipt: Receipt; isOpen: boolean }): JSX.Element {
  if (receipt === 'recorded') return <Notice icon={Check}>{t.recorded}</Notice>;
  if (receipt === 'unknown') return <Notice tone="escalate">{t.unknown}</Notice>;
  return <Notice tone="escalate">{isOpen ? t.notYetRecorded : t.tooLate}</Notice>;
}

/** What was typed stays to be copied, when the request can no longer take it. */
function UnsentComment({ comment, setComment }: Deciding): JSX.Element {
  return (
    <>
      <Field label={t.unsentComment}>
        <textarea rows={3} readOnly value={comment} />
      </Field>
      <Button onClick={() => setComment('')}>{t.discardComment}</Button>
    </>
  );
}

function NextLink({ kind }: Pick<InboxDetail, 'kind'>): JSX.Element | null {
  const view = kind === 'review' ? 'reviews' : 'waiting';
  const next = useApi(api.approvals.$get, { query: { view, limit: 1 } }).data?.items[0];
  if (!next) return null;
  return (
    <div class="request-buttons">
      <LinkButton icon={ArrowRight} href={pageUrl(`approvals/${next.id}`)}>
        {t.next[kind]}
      </LinkButton>
    </div>
  );
}
