import type { JSX } from 'preact';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { useReplay } from '../replay-context.ts';
import { t } from './strings.ts';

/** On a gateway's turn whose calls the agent's own turn counts. The two are in one session. */
export function CountedIn({ traceId }: { traceId: string }): JSX.Element {
  const { player } = useReplay();
  const counting = player.recording.value.byTraceId.get(traceId);
  return (
    <Notice quiet>
      <p>{t.countedIn}</p>
      {counting && (
        <Button small onClick={() => player.seek(counting.first)}>
          {t.openCounted(counting.number)}
        </Button>
      )}
    </Notice>
  );
}
