import './incidents.css';
import { signal } from '@preact/signals';
import { Pin, Siren } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { SlotProps } from '../shell/declarations.ts';
import type { Incident } from '../ui/api-types.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { useAction } from '../ui/use-api.ts';
import { ExportMenu } from './export-menu.tsx';
import { incidentApi, incidentUrl } from './incident-api.ts';
import { PinNote, Unpin } from './pin-parts.tsx';
import { t } from './strings.ts';

/** The header loads it once, and each step's detail reads it. */
const known = signal<Incident | undefined>(undefined);

function remember(incident: Incident): void {
  known.value = incident;
}

const incidentOf = (sessionId: string): Incident | undefined =>
  known.value?.sessionId === sessionId ? known.value : undefined;

export function ReplayActions({ sessionId }: SlotProps['replayHeader']): JSX.Element {
  const { route } = useLocation();
  const incident = incidentOf(sessionId);
  const open = useAction(async () => route(incidentUrl((await incidentApi.open(sessionId)).id)));

  useEffect(() => {
    const controller = new AbortController();
    known.value = undefined;
    // If this fails the buttons still work, since opening an incident finds the one that the session has.
    incidentApi.list({ session: sessionId }, controller.signal).then(
      ({ incidents: [found] }) => found && !incidentOf(sessionId) && remember(found),
      () => {},
    );
    return () => controller.abort();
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
  const pin = incident?.pins.find((other) => other.traceId === traceId && other.stepId === step.id);
  const note = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const add = useAction(async () => {
    const { id } = await incidentApi.open(sessionId);
    wantsFocus.current = true;
    remember(await incidentApi.pin(id, { traceId, stepId: step.id }));
  });
  useLayoutEffect(() => {
    if (wantsFocus.current) note.current?.querySelector('textarea')?.focus();
    wantsFocus.current = false;
  }, [pin !== undefined]);

  if (!incident || !pin) {
    return (
      <>
        <Button small icon={Pin} disabled={add.busy} onClick={add.run}>
          {t.pin}
        </Button>
        {add.error && <Notice tone="deny">{add.error.message}</Notice>}
      </>
    );
  }
  const props = { incidentId: incident.id, pin, onChange: remember };
  return (
    <>
      <Unpin {...props} />
      <div ref={note} class="incident-step-note">
        <PinNote {...props} />
      </div>
    </>
  );
}
