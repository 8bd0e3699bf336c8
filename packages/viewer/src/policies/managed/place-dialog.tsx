import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { words } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/states.tsx';
import { useAction } from '../../ui/use-api.ts';
import { firstPlace, managedUrl, type Place, PlaceFields } from '../place.tsx';
import { useRunningAgents } from '../running/following.ts';
import { t } from './strings.ts';

interface PlaceDialogProps {
  title: string;
  hint: string;
  suggested?: Parameters<typeof firstPlace>[1];
  /** Runs before the policy's page opens, and keeps it from opening with false. */
  prepare?: (place: Place) => Promise<boolean>;
  onClose: () => void;
}

/** Asks for an agent and an environment, and opens their managed policy. */
export function PlaceDialog({ title, hint, suggested = {}, prepare, onClose }: PlaceDialogProps): JSX.Element {
  const formId = useId();
  const { route } = useLocation();
  const [typed, setTyped] = useState(() => firstPlace('publish', suggested));
  const running = useRunningAgents();
  const place = { agent: typed.agent.trim(), environment: typed.environment.trim() || null };
  const open = useAction(async () => {
    if (!prepare || (await prepare(place))) route(managedUrl(place));
  });
  const actions = (
    <>
      <Button onClick={onClose}>{words.cancel}</Button>
      <Button type="submit" form={formId} variant="primary" disabled={open.busy || !place.agent}>
        {t.continue}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={actions}>
      <form
        id={formId}
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void open.run();
        }}
      >
        <p>{hint}</p>
        <PlaceFields place={typed} onChange={setTyped} running={running.data} />
        <p class="muted small">{t.everyEnvironmentHint}</p>
        {open.error && <Notice tone="deny">{open.error.message}</Notice>}
      </form>
    </Dialog>
  );
}
