import { Plus, TriangleAlert, Users } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isOffered } from '../../shell/me.ts';
import { api } from '../../ui/api.ts';
import type { ManagedSummary, RunningAgents } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Card } from '../../ui/layout.tsx';
import { type Look, OUTCOME_LOOKS } from '../../ui/looks.ts';
import { Loaded } from '../../ui/states.tsx';
import { usePolled } from '../../ui/use-polled.ts';
import { managedUrl, placeWords } from '../place.tsx';
import { Rows } from '../rows.tsx';
import { agentsUnder, processesOf } from '../running/following.ts';
import { Stamp } from '../stamp.tsx';
import { HowToFollow } from './how-to-follow.tsx';
import { PlaceDialog } from './place-dialog.tsx';
import { t } from './strings.ts';

export function ManagedList({ running }: { running: RunningAgents | undefined }): JSX.Element {
  const list = usePolled(api['managed-policies'].$get, {});
  const [isAdding, setAdding] = useState(false);
  const add = isOffered('publish') && (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t.add}
    </Button>
  );
  return (
    <Card title={t.list} description={t.listHint} actions={add} flush>
      <Loaded load={list}>
        {({ policies }) =>
          policies.length === 0 ? (
            <div class="policy-remark stack">
              <p>{t.none}</p>
              <HowToFollow andPublish />
            </div>
          ) : (
            <Rows label={t.list}>
              {policies.map((policy) => (
                <Row key={managedUrl(policy)} policy={policy} running={running} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {isAdding && <PlaceDialog title={t.add} hint={t.addHint} onClose={() => setAdding(false)} />}
    </Card>
  );
}

function Row({ policy, running }: { policy: ManagedSummary; running: RunningAgents | undefined }): JSX.Element {
  const { agent, environment, enforced, trial, proposal } = policy;
  const processes = running && processesOf(agentsUnder(running, policy));
  const texts: [ManagedSummary['enforced'], string, Look][] = [
    [enforced, t.inForce, OUTCOME_LOOKS.allow],
    [trial, t.onTrial, OUTCOME_LOOKS.would_block],
    [proposal, t.waiting, { tone: 'escalate', icon: Users }],
  ];
  return (
    <li data-tone={proposal ? 'escalate' : undefined}>
      <a class="link" href={managedUrl(policy)}>
        <strong>
          <ExactText text={agent} inert />
        </strong>{' '}
        · <ExactText text={environment ?? placeWords.everyEnvironment} inert />
      </a>
      <div class="stack">
        {!enforced && <p class="muted">{t.noneOfItsOwn}</p>}
        {texts.map(
          ([text, label, look]) =>
            text && (
              <div key={label} class="row">
                <Badge {...look}>{label}</Badge>
                <strong>
                  <ExactText text={text.version} inert />
                </strong>
                <Stamp {...text} />
              </div>
            ),
        )}
      </div>
      <div class="row">
        {processes === 0 && (
          <Badge tone="escalate" icon={TriangleAlert}>
            {t.unfollowed}
          </Badge>
        )}
        {processes ? <span class="muted">{t.followedBy(processes)}</span> : null}
      </div>
    </li>
  );
}
