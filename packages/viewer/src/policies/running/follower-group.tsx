import { Ban, Check, Hourglass } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Followers } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { OUTCOME_LOOKS } from '../../ui/looks.ts';
import { t } from './strings.ts';

interface GroupProps {
  group: Followers;
  /** The version that it should have. */
  inForce: string | undefined;
}

function Standing({ group: { version }, inForce }: GroupProps): JSX.Element {
  if (version === null)
    return (
      <Badge tone="deny" icon={Ban}>
        {t.refusing}
      </Badge>
    );
  if (version === inForce)
    return (
      <Badge tone="allow" icon={Check}>
        {t.upToDate}
      </Badge>
    );
  return (
    <Badge tone="escalate" icon={Hourglass}>
      {inForce === undefined ? t.keptCopy : t.behind(inForce)}
    </Badge>
  );
}

/** Processes that are alike, with the version that they have. */
export function FollowerGroup({ group, inForce }: GroupProps): JSX.Element {
  const { kind, processes, version, trialVersion, problem } = group;
  return (
    <div class="follower-group">
      <div class="row">
        <span>{t.processes[kind](processes)}</span>
        {version !== null && (
          <strong>
            <ExactText text={version} inert />
          </strong>
        )}
        <Standing group={group} inForce={inForce} />
        {trialVersion !== null && <Badge {...OUTCOME_LOOKS.would_block}>{t.onTrial(trialVersion)}</Badge>}
      </div>
      {problem && (
        <p class="toned small" data-tone="deny">
          <ExactText text={problem} inert />
        </p>
      )}
    </div>
  );
}
