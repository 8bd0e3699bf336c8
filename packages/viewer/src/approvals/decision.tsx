import { ArrowRight, Check, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { formatDateTime } from '../i18n/format.ts';
import { can, isAnonymous, me } from '../shell/me.ts';
import { api, RequestError } from '../ui/api.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { Card, Field } from '../ui/layout.tsx';
import { recall, remember } from '../ui/preferences.ts';
import { Notice } from '../ui/states.tsx';
import { LongText } from '../ui/trace-text.tsx';
import { pageUrl } from '../ui/urls.ts';
import { type Action, useAction, useApi } from '../ui/use-api.ts';
import { OutcomeOf } from './request-rows.tsx';
import { SignInNotice } from './sign-in-notice.tsx';
import { t } from './strings.ts';

type Decide = Action<[decision: 'approve' | 'reject', approver: string, comment: string]>;

/** The decisions so far, and the form for one's own while the request is open. */
export function Decision({ detail, onChange }: { detail: InboxDetail; onChange: () => void }): JSX.Element {
  const { id, kind, status, votes, approversNeeded } = detail;
  const decide: Decide = useAction((decision, approver, comment) =>
    api.approvals[':id'].decision.$post({ param: { id }, json: { decision, approver, comment } }).finally(onChange),
  );
  const isOpen = status === 'pending';
  const conflicts = decide.error instanceof RequestError && decide.error.status === 409;
  const conflict = isOpen ? t.needsAnother : t.tooLate;
  return (
    <Card title={t.decision}>
      <div class="stack">
        <div class="stack request-votes" role="status">
          {votes.map(({ approver, approved, comment, at }) => (
            <div key={approver + at}>
              <div class="row">
                <OutcomeOf kind={kind} status={approved ? 'approved' : 'rejected'} />
                <strong class="truncate">{approver}</strong>
                <span class="muted small">{formatDateTime(at)}</span>
              </div>
              {comment && <LongText text={comment} />}
            </div>
          ))}
          {status === 'expired' && <p>{detail.withdrawn ? t.withdrawn : t.expired}</p>}
          {status === 'approved' && kind === 'approval' && (
            <p class="muted">{detail.usedAt ? t.used(formatDateTime(detail.usedAt)) : t.unused}</p>
          )}
          {isOpen && approversNeeded > 1 && (
            <Notice tone="escalate">
              <strong>{t.approvedSoFar(votes.length, approversNeeded)}</strong>
              <p>{t.needsTwo}</p>
            </Notice>
          )}
        </div>
        {decide.error && <Notice tone="deny">{conflicts ? conflict : decide.error.message}</Notice>}
        {isOpen && <SignInNotice />}
        {isOpen &&
          (can('approve') || isAnonymous() ? (
            <DecisionForm detail={detail} decide={decide} />
          ) : (
            <p class="muted">{t.mayNotDecide}</p>
          ))}
        {!isOpen && <NextLink kind={kind} />}
      </div>
    </Card>
  );
}

function DecisionForm({ detail: { kind, votes }, decide }: { detail: InboxDetail; decide: Decide }): JSX.Element {
  const signedInAs = me.value?.name;
  const [name, setName] = useState(recall('approver') ?? '');
  const [comment, setComment] = useState('');
  const form = useRef<HTMLFormElement>(null);
  const hasApproved = votes.some(({ approver }) => approver === (signedInAs ?? name.trim()));

  function send(decision: 'approve' | 'reject'): void {
    if (!form.current?.reportValidity()) return;
    if (!signedInAs) remember('approver', name.trim());
    decide.run(decision, name, comment);
  }

  // The Enter key decides nothing: only a button does.
  return (
    <form ref={form} class="stack" onSubmit={(event) => event.preventDefault()}>
      {!signedInAs && (
        <Field label={t.yourName} hint={t.nameHint}>
          <input
            required
            pattern=".*\S.*"
            maxLength={100}
            autoComplete="name"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
      )}
      <Field label={t.comment} hint={kind === 'approval' ? t.commentHint : undefined}>
        <textarea
          rows={2}
          maxLength={2000}
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
      </Field>
      {hasApproved && <p class="muted">{t.needsAnother}</p>}
      <div class="request-buttons">
        <Button variant="danger" icon={X} disabled={decide.busy} onClick={() => send('reject')}>
          {t.decide[kind].reject}
        </Button>
        <Button variant="primary" icon={Check} disabled={decide.busy || hasApproved} onClick={() => send('approve')}>
          {t.decide[kind].approve}
        </Button>
      </div>
    </form>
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
