import { ShieldOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { isOffered } from '../../shell/me.ts';
import type { RunningAgent, RunningAgents } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import type { Load } from '../../ui/use-load.ts';
import { managedUrl } from '../place.tsx';
import { Rows } from '../rows.tsx';
import { Ago } from '../stamp.tsx';
import { FollowerGroup } from './follower-group.tsx';
import { t } from './strings.ts';

export function RunningList({ running }: { running: Load<RunningAgents> }): JSX.Element {
  return (
    <Card title={t.title} description={t.hint} flush>
      <Loaded load={running}>
        {({ agents, isComplete }) => (
          <>
            {!isComplete && <p class="policy-remark muted">{t.incomplete}</p>}
            {agents.length === 0 ? (
              <p class="policy-remark muted">{t.none}</p>
            ) : (
              <Rows label={t.title}>
                {agents.map((each) => (
                  <Row key={JSON.stringify([each.agent, each.environment])} running={each} />
                ))}
              </Rows>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Row({ running }: { running: RunningAgent }): JSX.Element {
  const { agent, environment, managed, toolCalls, lastAt, actsUnchecked } = running;
  return (
    <li data-tone={actsUnchecked ? 'deny' : undefined}>
      <div>
        <div class="row">
          <strong>{agent === null ? t.unnamed : <ExactText text={agent} inert />}</strong>
          {environment !== null && <Badge>{environment}</Badge>}
        </div>
        <p class="muted small">
          {t.calls(toolCalls)} · <Ago at={lastAt} />
        </p>
      </div>
      <Governance running={running} />
      <div class="row">
        {agent !== null && (managed || isOffered('publish')) && (
          <LinkButton small href={managedUrl({ agent, environment: (managed ?? running).environment })}>
            {managed ? t.open : t.manage}
          </LinkButton>
        )}
      </div>
    </li>
  );
}

function Governance({ running }: { running: RunningAgent }): JSX.Element {
  const { managed, followers, hosts, versions, actsUnchecked } = running;
  const held = followers.flatMap(({ version, trialVersion }) => [version, trialVersion]);
  const judged = versions.map(({ version }) => version).filter((version) => !held.includes(version));
  const own = followers.length === 0 && !actsUnchecked ? judged[0] : undefined;
  const others = judged.filter((version) => version !== own);
  const unhosted = managed ? t.notFollowing : t.ownPolicy;
  const source = hosts.length > 0 ? t.hosted(hosts.map(({ agent }) => agent)) : unhosted;
  return (
    <div class="stack">
      {actsUnchecked && (
        <div class="row">
          <Badge tone="deny" icon={ShieldOff}>
            {t.unchecked}
          </Badge>
          <span class="muted">{t.uncheckedHint}</span>
        </div>
      )}
      {followers.map((group, index) => (
        <FollowerGroup key={index} group={group} inForce={managed?.version} />
      ))}
      {own !== undefined && (
        <div class="row">
          <strong>
            <ExactText text={own} inert />
          </strong>
          <Badge tone={managed ? 'escalate' : undefined}>{source}</Badge>
        </div>
      )}
      {!actsUnchecked && followers.length + versions.length === 0 && <p class="muted">{t.noCalls}</p>}
      {others.length > 0 && <p class="muted small">{t.alsoSeen(others)}</p>}
    </div>
  );
}
