import { TriangleAlert, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { api } from '../../ui/api.ts';
import type { ManagedPolicy, RunningAgents } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Card } from '../../ui/layout.tsx';
import { Failed, Notice } from '../../ui/states.tsx';
import { pageUrl } from '../../ui/urls.ts';
import type { Load } from '../../ui/use-load.ts';
import { usePolled } from '../../ui/use-polled.ts';
import { managedUrl } from '../place.tsx';
import { FollowerGroup } from '../running/follower-group.tsx';
import { agentsUnder, processesOf } from '../running/following.ts';
import { Stamp } from '../stamp.tsx';
import { HowToFollow } from './how-to-follow.tsx';
import { intentOn, mayTry, type PartProps } from './intent.ts';
import { queryOf, type Standing } from './standing.ts';
import { t } from './strings.ts';

const COUNT_POLL_MS = 4000;

type Placed = NonNullable<ManagedPolicy['trial']>;

export function Status({ standing, ask, running }: PartProps & { running: Load<RunningAgents> }): JSX.Element {
  const { trial } = standing.policy;
  return (
    <div class="managed-status">
      <InForce standing={standing} ask={ask} />
      {trial && <Trial key={trial.id} {...{ standing, ask, trial }} />}
      <Card title={t.processes}>
        <div class="stack">
          <Failed load={running} what={t.noProcesses} />
          {running.data && <Uptake standing={standing} running={running.data} />}
        </div>
      </Card>
    </div>
  );
}

function Version({ placed }: { placed: Placed }): JSX.Element {
  return (
    <p class="managed-version">
      <strong>
        <ExactText text={placed.version} inert />
      </strong>{' '}
      <Stamp {...placed} />
    </p>
  );
}

function InForce({ standing: { policy }, ask }: PartProps): JSX.Element {
  const { agent, enforced, inherited, previous } = policy;
  return (
    <Card title={t.inForce}>
      <div class="stack">
        {enforced && <Version placed={enforced} />}
        {inherited && (
          <p>
            {t.inherits(inherited.version)} <a href={managedUrl({ agent, environment: null })}>{t.openInherited}</a>
          </p>
        )}
        {!enforced && !inherited && <p class="muted">{t.nothingInForce}</p>}
        {previous && mayTry(policy) && (
          <div class="row">
            <Button icon={Undo2} onClick={() => ask(intentOn('roll_back', previous, policy))}>
              <span class="truncate">{t.rollBackTo(previous.version)}</span>
            </Button>
          </div>
        )}
      </div>
    </Card>
  );
}

function Trial({ standing: { policy }, ask, trial }: PartProps & { trial: Placed }): JSX.Element {
  const query = { ...queryOf(policy), policyVersion: trial.version, outcome: 'would_block' } as const;
  const count = usePolled(api['session-count'].$get, { query }, COUNT_POLL_MS);
  return (
    <Card title={t.onTrial}>
      <div class="stack">
        <div>
          <Version placed={trial} />
          {count.data && <a href={pageUrl('sessions', query)}>{t.wouldBlocks(count.data.total)}</a>}
        </div>
        <Failed load={count} what={t.noCount} />
        {mayTry(policy) && (
          <div class="row">
            <Button onClick={() => ask(intentOn('enforce', trial, policy))}>
              {policy.needsSecondPerson ? t.proposeTrial : t.enforceTrial}
            </Button>
            <Button onClick={() => ask(intentOn('end_trial', trial, policy))}>{t.ask.end_trial}</Button>
          </div>
        )}
      </div>
    </Card>
  );
}

function Uptake({ standing, running }: { standing: Standing; running: RunningAgents }): JSX.Element {
  const { policy, inForce } = standing;
  const agents = agentsUnder(running, policy);
  if (processesOf(agents) === 0) {
    return (
      <>
        <Notice tone="escalate" icon={TriangleAlert}>
          {t.unfollowedHint}
        </Notice>
        <HowToFollow />
      </>
    );
  }
  return (
    <ul class="managed-uptake">
      {agents.flatMap(({ environment, followers }) =>
        followers.map((group, index) => (
          <li key={`${environment} ${index}`} class="row">
            {environment !== policy.environment && <Badge>{environment}</Badge>}
            <FollowerGroup group={group} inForce={inForce?.version} />
          </li>
        )),
      )}
    </ul>
  );
}
