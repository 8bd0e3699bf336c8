import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ManagedChange } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Rows } from '../rows.tsx';
import { Stamp } from '../stamp.tsx';
import { DifferencePane } from './difference-pane.tsx';
import { intentOn, mayTry, type PartProps } from './intent.ts';
import { type Standing, useText } from './standing.ts';
import { t } from './strings.ts';

export function ChangeWords({ change: { action, version } }: { change: ManagedChange }): JSX.Element {
  return <ExactText text={t.did[action](version ?? '…')} inert />;
}

export function Note({ text }: { text: string | null }): JSX.Element | null {
  return text ? (
    <q>
      <ExactText text={text} inert />
    </q>
  ) : null;
}

export function History({ standing, ask }: PartProps): JSX.Element {
  const { policy } = standing;
  const [shown, setShown] = useState<ManagedChange>();
  return (
    <Card title={t.history} flush>
      <Rows label={t.history}>
        {policy.history.map((change) => {
          const { revision, action, textId: id, version, proposer, note } = change;
          const wasInForce = (action === 'enforced' || action === 'rolled_back') && id !== policy.enforced?.id;
          return (
            <li key={revision}>
              <div>
                <p>
                  <strong>
                    <ChangeWords change={change} />
                  </strong>
                </p>
                <Stamp {...change} />
              </div>
              <div>
                <Note text={note} />
                {proposer && (
                  <p class="muted small">
                    <ExactText text={t.proposedBy(proposer)} inert />
                  </p>
                )}
              </div>
              <div class="row">
                {id && wasInForce && mayTry(policy) && (
                  <Button small onClick={() => ask(intentOn('roll_back', { id, version: version ?? '' }, policy))}>
                    {t.rollBackHere}
                  </Button>
                )}
                {id && (
                  <Button small onClick={() => setShown(change)}>
                    {t.view}
                  </Button>
                )}
              </div>
            </li>
          );
        })}
      </Rows>
      {shown && <TextDialog standing={standing} change={shown} onClose={() => setShown(undefined)} />}
    </Card>
  );
}

/** A change's text, against the one that was in force before it. */
function TextDialog({
  standing: { policy },
  change,
  onClose,
}: {
  standing: Standing;
  change: ManagedChange;
  onClose: () => void;
}): JSX.Element {
  const earlier = policy.history.find(
    ({ revision, action }) => revision < change.revision && (action === 'enforced' || action === 'rolled_back'),
  );
  const after = useText(change.textId ?? undefined, policy);
  const before = useText(earlier?.textId ?? undefined, policy);
  const pane = (label: string, old: string): JSX.Element => (
    <Loaded load={after}>{({ source }) => <DifferencePane label={label} before={old} after={source} />}</Loaded>
  );
  return (
    <Dialog title={t.did[change.action](change.version ?? '…')} onClose={onClose} wide>
      {earlier?.textId ? (
        <Loaded load={before}>{({ version, source }) => pane(t.againstEarlier(version), source)}</Loaded>
      ) : (
        pane(t.against(undefined), '')
      )}
    </Dialog>
  );
}
