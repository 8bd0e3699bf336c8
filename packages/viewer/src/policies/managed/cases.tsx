import { ListChecks } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PolicyCheck } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useAction } from '../../ui/use-api.ts';
import { CaseResults, checkPolicy, wordMistake } from './check.tsx';
import { candidateOf, changeEdit, type Edit, isOvertaken } from './edit.ts';
import { mayTry } from './intent.ts';
import { sendChange } from './send-change.ts';
import { SignInLink } from './sign-in-link.tsx';
import { queryOf, type Standing } from './standing.ts';
import { t } from './strings.ts';

const EXAMPLE = '- name: A large refund is refused\n  tool: refund\n  args: { amount: 900 }\n  expect: deny';

interface CasesProps {
  standing: Standing;
  edit: Edit;
  reload: () => void;
}

export function Cases({ standing, edit, reload }: CasesProps): JSX.Element {
  const { policy } = standing;
  const { source } = candidateOf(policy).current();
  const cases = edit.cases ?? (policy.revision < edit.baseRevision ? edit.baseCases : (policy.casesSource ?? ''));
  const [last, setLast] = useState<{ source: string; cases: string; check: PolicyCheck }>();
  const act = useAction(async (isSaving: boolean) => {
    if (!isSaving) return setLast({ source, cases, check: await checkPolicy(source, cases) });
    const json = { ...queryOf(policy), action: 'save_cases', cases, baseRevision: edit.baseRevision } as const;
    await sendChange(json, true).finally(reload);
  });
  const description = policy.cases ? t.savedCases(policy.cases.count) : t.noSavedCases;

  if (policy.cases && !policy.mayPublish) {
    return (
      <Card title={t.cases} description={description}>
        <p class="muted">
          {t.casesHidden} <SignInLink />
        </p>
      </Card>
    );
  }
  const actions = (
    <>
      {edit.cases !== undefined && mayTry(policy) && (
        <Button disabled={act.busy || isOvertaken(standing, edit)} onClick={() => act.run(true)}>
          {t.saveCases}
        </Button>
      )}
      <Button icon={ListChecks} disabled={act.busy} onClick={() => act.run(false)}>
        {t.runCases}
      </Button>
    </>
  );
  return (
    <Card title={t.cases} description={description} actions={actions}>
      <div class="stack">
        {policy.cases && policy.casesSource === null && <Notice tone="escalate">{t.casesLocked}</Notice>}
        <textarea
          class="policy-text"
          rows={6}
          aria-label={t.cases}
          placeholder={EXAMPLE}
          wrap="off"
          spellcheck={false}
          autoCapitalize="off"
          value={cases}
          onInput={({ currentTarget: { value } }) =>
            changeEdit(policy, { cases: value === (policy.casesSource ?? '') ? undefined : value })
          }
        />
        {act.error && <Notice tone="deny">{wordMistake(act.error)}</Notice>}
        {!act.error && last?.source === source && last.cases === cases && <CaseResults check={last.check} />}
      </div>
    </Card>
  );
}
