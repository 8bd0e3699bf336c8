import { parseResponse } from 'hono/client';
import { Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../../ui/api.ts';
import { Button } from '../../ui/button.tsx';
import { useApi } from '../../ui/use-api.ts';
import { currentDraft, editDraft } from '../backtest/draft.ts';
import type { Start } from '../backtest/load-start.ts';
import type { Place } from '../place.tsx';
import { adopt, candidateOf, hasOwnText } from './edit.ts';
import { PlaceDialog } from './place-dialog.tsx';
import { queryOf, withText } from './standing.ts';
import { t } from './strings.ts';

/** Takes the back-test page's candidate to the editor of a managed policy. */
export function PublishCandidate({ versions, turns: [turn] }: Start): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const held = useApi(api['managed-policies'].$get, isOpen ? {} : null);
  const draft = currentDraft();
  const { source, original } = draft;
  const begunFrom = versions.find(({ id }) => id === draft.originalId);
  const seen = turn ?? (draft.agent ? draft : begunFrom?.uses[0]);
  // Naming an environment that inherits its policy would split it off from the others.
  const governing = [seen?.environment, null]
    .map((environment) =>
      held.data?.policies.find(
        (each) => each.enforced && each.agent === seen?.agent && each.environment === environment,
      ),
    )
    .find(Boolean);

  async function prepare(place: Place): Promise<boolean> {
    const standing = await withText(await parseResponse(api['managed-policy'].$get({ query: queryOf(place) })));
    const wouldLoseWork = hasOwnText(standing) && candidateOf(place).current().source !== source;
    if (wouldLoseWork && !confirm(t.replaceOther)) return false;
    adopt(standing, { source, original, version: begunFrom?.version });
    // The other editor now answers for it when the tab is closed.
    editDraft({ downloaded: source });
    return true;
  }

  return (
    <>
      <Button icon={Upload} disabled={source.trim() === ''} onClick={() => setOpen(true)}>
        {t.publish}
      </Button>
      {isOpen && !held.loading && (
        <PlaceDialog
          title={t.publishTitle}
          hint={t.publishHint}
          suggested={governing ?? seen}
          prepare={prepare}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
