import { parseResponse } from 'hono/client';
import { ShieldCheck, ShieldEllipsis } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { api } from '../../ui/api.ts';
import type { PolicyVersion } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Failed, Loading, Notice } from '../../ui/states.tsx';
import { useLoad } from '../../ui/use-load.ts';
import { usePolled } from '../../ui/use-polled.ts';
import { RECORDED } from '../backtest/draft.ts';
import { Workbench } from '../backtest/workbench.tsx';
import type { Place } from '../place.tsx';
import { Cases } from './cases.tsx';
import { DifferencePane } from './difference-pane.tsx';
import { candidateOf, discard, editOf, follow, hasOwnText, isOvertaken, isSameText } from './edit.ts';
import { mayTry, type PartProps } from './intent.ts';
import { Overtaken } from './overtaken.tsx';
import { SignInLink } from './sign-in-link.tsx';
import { t } from './strings.ts';

const VERSIONS_POLL_MS = 4000;

/** The version that the agent loaded last, in this environment if it has run there. */
function loadedBy(versions: PolicyVersion[], { agent, environment }: Place): PolicyVersion | undefined {
  const usedBy = (fits: (use: PolicyVersion['uses'][number]) => boolean): PolicyVersion | undefined =>
    versions.find(({ uses }) => uses.some((use) => use.current && use.agent === agent && fits(use)));
  return usedBy((use) => use.environment === environment) ?? usedBy(() => true);
}

/** The editor, with the back-test, the cases and the buttons that publish. */
export function Editing({ standing, ask, reload }: PartProps & { reload: () => void }): JSX.Element {
  const { policy, inForce } = standing;
  const list = usePolled(api.policies.$get, {}, VERSIONS_POLL_MS);
  const versions = list.data?.versions ?? [];
  const loaded = inForce ? undefined : loadedBy(versions, policy);
  const first = useLoad(loaded?.id ?? null, (signal) =>
    parseResponse(api.policies[':id'].$get({ param: { id: loaded?.id ?? '' } }, { init: { signal } })),
  );
  const firstText = first.data?.source ?? '';
  // A back-test can compare only with a text that some guard has loaded.
  const baseline = inForce
    ? versions.find(
        ({ version, uses }) => version === inForce.version && uses.some(({ agent }) => agent === policy.agent),
      )
    : loaded;
  const candidate = candidateOf(policy);
  const edit = editOf(policy);
  const hasWork = hasOwnText(standing) || edit?.cases !== undefined;

  useLayoutEffect(() => follow(standing, firstText), [standing, firstText, hasWork, edit === undefined]);
  useLayoutEffect(() => candidate.edit({ baseline: baseline?.id ?? RECORDED }), [baseline?.id]);

  if (!edit) return <Loading />;
  const above = (
    <>
      <Publishing {...{ standing, ask }} onDiscard={hasWork ? () => discard(standing, firstText) : undefined} />
      {inForce && list.data && !baseline && <Notice>{t.noBaseline(inForce.version)}</Notice>}
    </>
  );
  return (
    <>
      {hasWork && isOvertaken(standing, edit) && <Overtaken standing={standing} edit={edit} />}
      {inForce?.hidden && (
        <Notice tone="escalate">
          {t.hidden[inForce.hidden]} <SignInLink />
        </Notice>
      )}
      {first.data && !hasWork && <Notice>{t.begunFromLoaded(first.data.version)}</Notice>}
      {!list.data && <Failed load={list} what={t.noVersions} />}
      <Failed load={first} what={t.noVersions} />
      <div class="managed-bench">
        <Workbench {...{ candidate, versions, above }} below={<Cases {...{ standing, edit, reload }} />} />
      </div>
    </>
  );
}

function Publishing({ standing, ask, onDiscard }: PartProps & { onDiscard?: () => void }): JSX.Element {
  const { policy, inForce } = standing;
  const { source } = candidateOf(policy).current();
  const isBlank = source.trim() === '';
  const isNew = !isBlank && !isSameText(source, inForce?.source);
  const actions = mayTry(policy) && (
    <>
      {inForce && (
        <Button icon={ShieldEllipsis} disabled={!isNew} onClick={() => ask({ action: 'trial' })}>
          {t.ask.trial}
        </Button>
      )}
      <Button
        variant="primary"
        icon={ShieldCheck}
        disabled={isBlank || (!isNew && policy.enforced !== null)}
        onClick={() => ask({ action: 'enforce' })}
      >
        {policy.needsSecondPerson ? t.ask.propose : t.ask.enforce}
      </Button>
    </>
  );
  return (
    <Card title={t.yourChange} actions={actions}>
      <div class="stack">
        {isNew ? (
          <DifferencePane label={t.against(inForce?.version)} before={inForce?.source ?? ''} after={source} />
        ) : (
          <p class="muted">{isBlank ? t.nothingWritten : t.noEdit}</p>
        )}
        {!mayTry(policy) && <p class="muted">{t.mayNotPublish}</p>}
        {onDiscard && (
          <div>
            <Button small onClick={() => confirm(t.confirmDiscard) && onDiscard()}>
              {t.discard}
            </Button>
          </div>
        )}
      </div>
    </Card>
  );
}
