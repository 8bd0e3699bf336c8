import type { JSX } from 'preact';
import { me } from '../../shell/me.ts';
import type { ManagedPolicy } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';
import { Stamp } from '../stamp.tsx';
import { DifferencePane } from './difference-pane.tsx';
import { Note } from './history.tsx';
import { intentOn, mayTry, type PartProps } from './intent.ts';
import { useText } from './standing.ts';
import { t } from './strings.ts';

export function Proposal({
  standing,
  ask,
  proposal,
}: PartProps & { proposal: NonNullable<ManagedPolicy['proposal']> }): JSX.Element {
  const { policy, inForce } = standing;
  const text = useText(proposal.id, policy);
  const isOwn = proposal.actor === me.value?.name;
  const actions = mayTry(policy) && (
    <>
      <Button onClick={() => ask(intentOn('withdraw', proposal, policy))}>{t.ask.withdraw}</Button>
      {!isOwn && (
        <Button variant="primary" onClick={() => ask(intentOn('confirm', proposal, policy))}>
          {t.ask.confirm}
        </Button>
      )}
    </>
  );
  return (
    <div class="managed-proposal" data-tone="escalate">
      <Card title={t.waiting} description={isOwn ? t.ownProposal : t.waitingHint} actions={actions}>
        <div class="stack">
          <p class="managed-version">
            <strong>
              <ExactText text={proposal.isRollback ? t.rollbackOf(proposal.version) : proposal.version} inert />
            </strong>{' '}
            <Stamp {...proposal} /> <Note text={proposal.note} />
          </p>
          {proposal.failedCases > 0 && (
            <Notice tone="deny" quiet>
              {t.proposedDespite(proposal.failedCases)}
            </Notice>
          )}
          <Loaded load={text}>
            {({ source }) => (
              <DifferencePane label={t.against(inForce?.version)} before={inForce?.source ?? ''} after={source} />
            )}
          </Loaded>
        </div>
      </Card>
    </div>
  );
}
