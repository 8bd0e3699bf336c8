import type { JSX } from 'preact';
import type { PolicyVersion } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { useAction } from '../../ui/use-api.ts';
import { currentDraft, editDraft, isEdited, pageCandidate } from './draft.ts';
import { startFromVersion } from './load-start.ts';
import { t } from './strings.ts';

/** Where a link leads to a version and the editor holds edits, the person chooses between them. */
export function KeptEdits({ linked, query }: { linked: PolicyVersion; query: string }): JSX.Element | null {
  const settle = (): void => editDraft({ begunAt: query });
  const replace = useAction(() => startFromVersion(pageCandidate, linked.id).then(settle));
  if (currentDraft().begunAt === query || !isEdited(currentDraft())) return null;
  return (
    <Notice tone="escalate">
      <div class="row">
        <p class="backtest-kept">{t.editsKept(linked.version)}</p>
        <Button small onClick={settle}>
          {t.keepEdits}
        </Button>
        <Button small onClick={() => replace.run()}>
          {t.discardEdits}
        </Button>
      </div>
      {replace.error && <p role="alert">{replace.error.message}</p>}
    </Notice>
  );
}
