import { useEffect, useState } from 'preact/hooks';
import { me } from '../shell/me.ts';
import { api, RequestError } from '../ui/api.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { remember } from '../ui/preferences.ts';
import { useAction } from '../ui/use-api.ts';
import { useDraft } from '../ui/use-draft.ts';

/** After a lost answer it is `unknown` until the request is read again, and `absent` if the decision is not in it. */
export type Receipt = 'recorded' | 'unknown' | 'absent';

export interface Deciding {
  comment: string;
  setComment: (text: string) => void;
  send: (decision: 'approve' | 'reject', typedName: string) => Promise<void>;
  busy: boolean;
  receipt: Receipt | undefined;
  /** The collector's own no. */
  refusal: Error | undefined;
}

/** A decision to which no answer came. */
interface Unanswered {
  approver: string;
  approved: boolean;
  comment: string;
  /** How the request stood when the wait ended. */
  before?: InboxDetail;
}

/** A proxy's error, or the collector's own, may follow a decision that was stored. */
const isSilence = (error: unknown): boolean =>
  !(error instanceof RequestError) || error.status === 0 || error.status >= 500;

/** Sends one's decision, and knows what became of it. `reload` reads the request again. */
export function useDecision(detail: InboxDetail, reload: () => void): Deciding {
  const [comment, setComment] = useDraft(`comment ${detail.id}`);
  const [isConfirmed, setConfirmed] = useState(false);
  const [unanswered, setUnanswered] = useState<Unanswered[]>([]);

  const action = useAction(async (decision: 'approve' | 'reject', typedName: string) => {
    const shown = me.value?.name;
    setConfirmed(false);
    try {
      const json = { decision, approver: typedName, comment };
      await api.approvals[':id'].decision.$post({ param: { id: detail.id }, json });
      if (!me.value?.name) remember('approver', typedName);
      setUnanswered([]);
      setConfirmed(true);
      setComment('');
    } catch (error) {
      // Drafts are kept by person, and this one is wanted by whoever turns out to be signed in.
      if (me.value?.name !== shown) setComment(comment);
      if (!isSilence(error)) throw error;
      setUnanswered([...unanswered, { approver: shown ?? typedName, approved: decision === 'approve', comment }]);
    } finally {
      reload();
    }
  });

  const voteFor = (sent: Unanswered): InboxDetail['votes'][number] | undefined =>
    detail.votes.find(({ approver, approved }) => approver === sent.approver && approved === sent.approved);
  const last = unanswered.at(-1);
  if (last) last.before ??= detail;
  const vote = last && voteFor(last);
  // A stored comment is redacted, so one that was sent may also be known by being the only one.
  const isSaid =
    (detail.votes.some((each) => each.comment === comment.trim()) && detail.status !== 'pending') ||
    (vote !== undefined && unanswered.every((sent) => !voteFor(sent) || sent.comment === comment));
  useEffect(() => {
    if (isSaid) setComment('');
  }, [isSaid]);

  function receipt(): Receipt | undefined {
    if (action.busy || action.error) return undefined;
    if (isConfirmed || vote) return 'recorded';
    return last && (last.before === detail ? 'unknown' : 'absent');
  }
  return { comment, setComment, send: action.run, busy: action.busy, receipt: receipt(), refusal: action.error };
}
