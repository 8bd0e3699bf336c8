import { TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { words } from '../../i18n/words.ts';
import { RequestError } from '../../ui/api.ts';
import type { ManagedRequest, RunningAgents } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/layout.tsx';
import { Failed, Notice } from '../../ui/states.tsx';
import { tooLong } from '../../ui/too-long.ts';
import { useAction } from '../../ui/use-api.ts';
import { useDraft } from '../../ui/use-draft.ts';
import { useLoad } from '../../ui/use-load.ts';
import { CaseResults, checkPolicy, wordMistake } from './check.tsx';
import { DifferencePane } from './difference-pane.tsx';
import { candidateOf, editOf, isOvertaken, keyOf } from './edit.ts';
import type { Intent } from './intent.ts';
import { ChangesSince, Overtaken } from './overtaken.tsx';
import { sendChange } from './send-change.ts';
import { queryOf, type Standing, useText } from './standing.ts';
import { t } from './strings.ts';
import { warningsOf } from './warnings.ts';

const MAX_NOTE_CHARS = 1000;

interface ChangeDialogProps {
  standing: Standing;
  intent: Intent;
  running: RunningAgents | undefined;
  reload: () => void;
  onClose: () => void;
}

/** Shows what a change would do, and sends it with the revision that the person saw. */
export function ChangeDialog({
  standing,
  intent: { action, chosen },
  running,
  reload,
  onClose,
}: ChangeDialogProps): JSX.Element {
  const { policy, inForce } = standing;
  const edit = chosen ? undefined : editOf(policy);
  const baseRevision = chosen?.revision ?? edit?.baseRevision ?? 0;
  const text = useText(chosen?.id, policy);
  const source = chosen ? text.data?.source : candidateOf(policy).current().source;
  const cases = edit?.cases ?? policy.casesSource ?? '';
  const isEnding = action === 'end_trial' || action === 'withdraw';
  const asked = source === undefined || isEnding ? null : JSON.stringify([source, cases]);
  const check = useLoad(asked, (signal) => checkPolicy(source ?? '', cases, signal));
  const [note, setNote] = useDraft(`policy note ${keyOf(policy)} ${action}`);
  const [insistedOn, setInsistedOn] = useState<string | null>();
  const despiteCases = insistedOn === asked;

  function requestOf(): ManagedRequest {
    const base = { ...queryOf(policy), baseRevision, note: note.trim() || undefined };
    const published = { source: source ?? '', cases: edit?.cases };
    if (action === 'enforce') return { ...base, action, ...published, despiteCases };
    if (action === 'trial') return { ...base, action, ...published };
    return action === 'roll_back' ? { ...base, action, to: chosen?.id } : { ...base, action };
  }
  const send = useAction(async () => {
    await sendChange(requestOf(), !chosen).finally(reload);
    setNote('');
    onClose();
  });

  // The person's own change can be read before its answer arrives.
  const isLate = !send.busy && (edit ? isOvertaken(standing, edit) : policy.revision > baseRevision);
  const mustInsist = action === 'enforce' && Boolean(check.data?.failed);
  // A rollback never waits for the cases: it is the way out of a bad change.
  const isChecking = (action === 'enforce' || action === 'trial') && check.loading;
  const overlong = tooLong(note, MAX_NOTE_CHARS);
  const isHeld = isLate || isChecking || (source === undefined && !isEnding) || (mustInsist && !despiteCases);
  const isProposal = policy.needsSecondPerson && (action === 'enforce' || action === 'roll_back');
  const wording = isProposal ? 'propose' : action;
  const mistake = send.error ?? check.error;
  const actions = (
    <>
      <Button onClick={onClose}>{words.cancel}</Button>
      <Button variant="primary" disabled={send.busy || isHeld || Boolean(overlong)} onClick={send.run}>
        {t.send[wording]}
      </Button>
    </>
  );

  return (
    <Dialog title={t.dialog[wording](chosen?.version ?? t.yourText)} onClose={onClose} actions={actions} wide>
      {isLate && edit && <Overtaken standing={standing} edit={edit} onDiscard={onClose} />}
      {isLate && !edit && (
        <ChangesSince standing={standing} revision={baseRevision} title={t.movedOn}>
          <p>{t.chooseAgain}</p>
        </ChangesSince>
      )}
      <p>{t.effect[wording](t.where(policy.agent, policy.environment))}</p>
      <Failed load={text} what={t.noText} />
      {source !== undefined && (
        <DifferencePane label={t.against(inForce?.version)} before={inForce?.source ?? ''} after={source} />
      )}
      {isChecking && (
        <p class="muted" role="status">
          {t.checking}
        </p>
      )}
      {check.data && check.data.cases > 0 && <CaseResults check={check.data} />}
      {mustInsist && (
        <label class="managed-insist">
          <input
            type="checkbox"
            checked={despiteCases}
            onChange={(event) => setInsistedOn(event.currentTarget.checked ? asked : undefined)}
          />
          {t.despiteCases}
        </label>
      )}
      {!isEnding &&
        warningsOf({
          standing,
          action,
          running,
          functions: check.data?.functions ?? [],
          savesCases: edit?.cases !== undefined,
          isOfTrial: action === 'enforce' && chosen !== undefined,
        }).map((warning) => (
          <Notice key={warning} tone="escalate" icon={TriangleAlert}>
            {warning}
          </Notice>
        ))}
      <Field label={t.note} hint={t.noteHint}>
        <input value={note} onInput={(event) => setNote(event.currentTarget.value)} />
      </Field>
      {overlong && <Notice tone="deny">{overlong}</Notice>}
      {mistake && !isLate && !(mistake instanceof RequestError && mistake.status === 409) && (
        <Notice tone="deny">
          <p class="managed-mistake">{wordMistake(mistake)}</p>
        </Notice>
      )}
    </Dialog>
  );
}
