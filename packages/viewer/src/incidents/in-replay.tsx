import './incidents.css';
import { Pin, Siren } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { SlotProps } from '../shell/declarations.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { replayUrl } from '../ui/urls.ts';
import { useAction } from '../ui/use-api.ts';
import { edits } from './editing/edits.ts';
import { keyOf, pinAt } from './editing/field.ts';
import { SavedField } from './editing/saved-field.tsx';
import { focusField } from './editing/use-presence.ts';
import { ExportMenu } from './export-menu.tsx';
import { incidentCalls, incidentOf, incidentUrl, inTurn } from './incident-api.ts';
import { t } from './strings.ts';
import { Unpin } from './unpin.tsx';

export function ReplayActions({ sessionId }: SlotProps['replayHeader']): JSX.Element {
  const { route } = useLocation();
  const incident = incidentOf(sessionId);
  const open = useAction(async () => route(incidentUrl((await inTurn(() => incidentCalls.open(sessionId))).id)));

  useEffect(() => {
    // If this fails the buttons still work, since opening an incident finds the one that the session has.
    inTurn(() => incidentCalls.find(sessionId)).catch(() => {});
  }, [sessionId]);

  return (
    <>
      {open.error && <Notice tone="deny">{open.error.message}</Notice>}
      {incident ? (
        <LinkButton variant="primary" icon={Siren} href={incidentUrl(incident.id)}>
          {t.incident}
          {incident.pins.length > 0 && <span class="incident-pin-count">{t.pinCount(incident.pins.length)}</span>}
        </LinkButton>
      ) : (
        <Button icon={Siren} disabled={open.busy} onClick={open.run}>
          {t.open}
        </Button>
      )}
      <ExportMenu sessionId={sessionId} />
    </>
  );
}

/** Pinning the first step opens the incident. */
export function PinStep({ sessionId, turn: { traceId }, step }: SlotProps['stepDetail']): JSX.Element {
  const incident = incidentOf(sessionId);
  const note = { sessionId, name: 'note', traceId, stepId: step.id } as const;
  const isPinned = pinAt(incident, note) !== undefined;
  const add = useAction(() => {
    focusField(note);
    return inTurn(async () => incidentCalls.pin((await incidentCalls.open(sessionId)).id, note, {}));
  });
  // The field is there from the click on, whatever the collector answers, or the first words would run as shortcuts.
  const hasNote = isPinned || add.busy || add.error || edits.get(keyOf(note));

  return (
    <>
      {incident && isPinned ? (
        <Unpin incidentId={incident.id} note={note} />
      ) : (
        <Button small icon={Pin} disabled={add.busy} onClick={add.run}>
          {t.pin}
        </Button>
      )}
      {add.error && !isPinned && <Notice tone="deny">{add.error.message}</Notice>}
      {hasNote && (
        <div key="note" class="incident-step-note">
          <SavedField field={note} href={replayUrl(sessionId, { turn: traceId, step: step.id })} />
        </div>
      )}
    </>
  );
}
