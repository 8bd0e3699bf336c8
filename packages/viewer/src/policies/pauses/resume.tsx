import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { language } from '../../i18n/language.ts';
import { words } from '../../i18n/words.ts';
import { isAnonymous } from '../../shell/me.ts';
import { api } from '../../ui/api.ts';
import type { Pause } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Facts } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useAction } from '../../ui/use-api.ts';
import { Stamp } from '../stamp.tsx';
import { t } from './strings.ts';
import { notePauseChange, scopeOf } from './use-pauses.ts';

/** It asks first, since the button is on every page and the pause may be another person's. */
export function Resume({ pause }: { pause: Pause }): JSX.Element | null {
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const lift = useAction(async () => {
    await api.pauses[':id'].$delete({ param: { id: pause.id } }).finally(notePauseChange);
    close();
  });
  if (!pause.mayLift && !isAnonymous()) return null;
  const actions = (
    <>
      <Button onClick={close}>{words.cancel}</Button>
      <Button variant="primary" disabled={lift.busy} onClick={lift.run}>
        {t.resume}
      </Button>
    </>
  );
  return (
    <>
      <Button small onClick={() => setAsking(true)}>
        {t.resume}
      </Button>
      {isAsking && (
        <Dialog title={t.resumeTitle} onClose={close} actions={actions}>
          <Facts
            items={[
              [t.what, <ExactText key="scope" text={scopeOf(pause)} inert />],
              [t.reason, <ExactText key="reason" text={pause.reason} inert />],
              [t.told, <ExactText key="told" text={pause.message[language.value]} inert />],
              [t.by, <Stamp key="by" actor={pause.actor} at={pause.startedAt} />],
            ]}
          />
          <p class="muted">{t.resumeHint}</p>
          {lift.error && <Notice tone="deny">{lift.error.message}</Notice>}
        </Dialog>
      )}
    </>
  );
}
