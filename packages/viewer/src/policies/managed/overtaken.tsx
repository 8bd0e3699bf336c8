import { Users } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { Stamp } from '../stamp.tsx';
import { DifferencePane } from './difference-pane.tsx';
import { discard, type Edit, hasOwnText, rebase } from './edit.ts';
import { ChangeWords, Note } from './history.tsx';
import type { Standing } from './standing.ts';
import { t } from './strings.ts';

const SHOWN_CHANGES = 5;

interface ChangesSinceProps {
  standing: Standing;
  revision: number;
  title: string;
  children: ComponentChildren;
}

/** Who has done what since a revision. */
export function ChangesSince({ standing, revision, title, children }: ChangesSinceProps): JSX.Element {
  const changes = standing.policy.history.filter((change) => change.revision > revision);
  return (
    <Notice tone="escalate" icon={Users}>
      <div class="stack">
        <div role="alert">
          <strong>{title}</strong>
          <ul>
            {changes.slice(0, SHOWN_CHANGES).map((change) => (
              <li key={change.revision}>
                <ChangeWords change={change} /> <Stamp {...change} /> <Note text={change.note} />
              </li>
            ))}
            {changes.length > SHOWN_CHANGES && <li>{t.moreChanges(changes.length - SHOWN_CHANGES)}</li>}
            {changes.length === 0 && <li>{t.inheritedChanged}</li>}
          </ul>
        </div>
        {children}
      </div>
    </Notice>
  );
}

/** Shows what landed under the person's edit. Nothing of theirs is sent until they have answered it. */
export function Overtaken({
  standing,
  edit,
  onDiscard,
}: {
  standing: Standing;
  edit: Edit;
  onDiscard?: () => void;
}): JSX.Element {
  const { policy, inForce } = standing;
  const savedCases = policy.casesSource ?? '';
  const hasNewText = inForce !== undefined && inForce.id !== edit.baseText?.id;
  return (
    <ChangesSince standing={standing} revision={edit.baseRevision} title={t.overtaken}>
      {hasNewText && (
        <DifferencePane label={t.theirChange} before={edit.baseText?.source ?? ''} after={inForce.source} />
      )}
      {edit.cases !== undefined && savedCases !== edit.baseCases && (
        <DifferencePane label={t.theirCases} before={edit.baseCases} after={savedCases} />
      )}
      <p>{hasNewText && hasOwnText(standing) ? t.wouldReplace : t.textKept}</p>
      <div class="row">
        <Button onClick={() => rebase(standing)}>{t.goOn}</Button>
        <Button
          onClick={() => {
            discard(standing);
            onDiscard?.();
          }}
        >
          {t.discard}
        </Button>
      </div>
    </ChangesSince>
  );
}
