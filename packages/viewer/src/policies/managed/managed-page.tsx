import './managed.css';
import { ArrowLeft, ScrollText } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { me } from '../../shell/me.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Page } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { pageUrl } from '../../ui/urls.ts';
import { useQuery } from '../../ui/use-query.ts';
import type { Place } from '../place.tsx';
import { useRunningAgents } from '../running/following.ts';
import { ChangeDialog } from './change-dialog.tsx';
import { keyOf } from './edit.ts';
import { Editing } from './editing.tsx';
import { History } from './history.tsx';
import { type Intent, isReadyFor } from './intent.ts';
import { Proposal } from './proposal.tsx';
import { useStanding } from './standing.ts';
import { Status } from './status.tsx';
import { t } from './strings.ts';

function BackToPolicies(): JSX.Element {
  return (
    <LinkButton variant="ghost" icon={ArrowLeft} href={pageUrl('policies')}>
      {t.policies}
    </LinkButton>
  );
}

export function ManagedPage(): JSX.Element {
  const [query] = useQuery();
  const place = { agent: query.agent?.trim() ?? '', environment: query.environment?.trim() || null };
  // Each person has an edit of their own.
  if (place.agent) return <OnePolicy key={`${keyOf(place)} ${me.value?.name}`} place={place} />;
  return (
    <Page title={t.list}>
      <Empty title={t.noAgent} icon={ScrollText}>
        <BackToPolicies />
      </Empty>
    </Page>
  );
}

function OnePolicy({ place }: { place: Place }): JSX.Element {
  const load = useStanding(place);
  const running = useRunningAgents();
  const [intent, setIntent] = useState<Intent>();
  const title = [place.agent, place.environment].filter(Boolean).join(' · ');
  return (
    <Page title={title} description={place.environment ? t.forOne : t.forEvery} actions={<BackToPolicies />}>
      <Loaded load={load}>
        {(standing) => {
          const ask = async (wanted: Intent): Promise<void> => {
            if (await isReadyFor(wanted, standing)) setIntent(wanted);
          };
          const parts = { standing, ask };
          return (
            <>
              {standing.policy.proposal && <Proposal {...parts} proposal={standing.policy.proposal} />}
              <Status {...parts} running={running} />
              <Editing {...parts} reload={load.reload} />
              {standing.policy.history.length > 0 && <History {...parts} />}
              {intent && (
                <ChangeDialog
                  {...{ standing, intent }}
                  running={running.data}
                  reload={load.reload}
                  onClose={() => setIntent(undefined)}
                />
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
