import { Check, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { me } from '../shell/me.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/layout.tsx';
import { recall } from '../ui/preferences.ts';
import { Notice } from '../ui/states.tsx';
import { tooLong } from '../ui/too-long.ts';
import { t } from './strings.ts';
import type { Deciding } from './use-decision.ts';

const MAX_NAME_CHARS = 100;
const MAX_COMMENT_CHARS = 2000;

export function DecisionForm({ detail, deciding }: { detail: InboxDetail; deciding: Deciding }): JSX.Element {
  const { kind, votes } = detail;
  const { comment, setComment, busy } = deciding;
  const signedInAs = me.value?.name;
  const [name, setName] = useState(recall('approver') ?? '');
  const form = useRef<HTMLFormElement>(null);
  const hasApproved = votes.some(({ approver }) => approver === (signedInAs ?? name.trim()));
  const nameFault = signedInAs ? undefined : tooLong(name, MAX_NAME_CHARS);
  const commentFault = tooLong(comment, MAX_COMMENT_CHARS);
  const isHeld = busy || Boolean(nameFault ?? commentFault);

  function send(decision: 'approve' | 'reject'): void {
    if (form.current?.reportValidity()) void deciding.send(decision, name.trim());
  }

  // The Enter key decides nothing: only a button does.
  return (
    <form ref={form} class="stack" onSubmit={(event) => event.preventDefault()}>
      {!signedInAs && (
        <Field label={t.yourName} hint={t.nameHint}>
          <input
            required
            pattern=".*\S.*"
            autoComplete="name"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
      )}
      {nameFault && <Notice tone="deny">{nameFault}</Notice>}
      <Field label={t.comment} hint={kind === 'approval' ? t.commentHint : undefined}>
        <textarea rows={2} readOnly={busy} value={comment} onInput={(event) => setComment(event.currentTarget.value)} />
      </Field>
      {commentFault && <Notice tone="deny">{commentFault}</Notice>}
      {signedInAs && <p class="muted request-person">{t.decidingAs(signedInAs)}</p>}
      {hasApproved && <p class="muted">{t.needsAnother}</p>}
      <div class="request-buttons">
        <Button variant="danger" icon={X} disabled={isHeld} onClick={() => send('reject')}>
          {t.decide[kind].reject}
        </Button>
        <Button variant="primary" icon={Check} disabled={isHeld || hasApproved} onClick={() => send('approve')}>
          {t.decide[kind].approve}
        </Button>
      </div>
    </form>
  );
}
