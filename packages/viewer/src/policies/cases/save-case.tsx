import '../policies.css';
import { parseResponse } from 'hono/client';
import { Download, ListPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { defineStrings } from '../../i18n/define-strings.ts';
import { words } from '../../i18n/words.ts';
import type { SlotProps } from '../../shell/declarations.ts';
import { api } from '../../ui/api.ts';
import type { CaseRequest, Step } from '../../ui/api-types.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ONLY_READS } from '../../ui/fetch-in-time.ts';
import { Field } from '../../ui/layout.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';
import { defineDrafts } from '../../ui/use-draft.ts';
import { useLoad } from '../../ui/use-load.ts';
import { downloadUrl } from '../download-url.ts';

const t = defineStrings({
  en: {
    save: 'Save as a policy case',
    name: 'Name',
    expect: 'What the policy must say',
    theCase: 'The case',
    incomplete: 'Some values are markers, or were not recorded. Fill in made-up ones wherever a rule needs them.',
    howTo: 'Add it to the end of your file of cases, and run this in CI:',
    download: 'Download',
  },
  zh: {
    save: '存为策略用例',
    name: '名称',
    expect: '策略应给出的结果',
    theCase: '用例',
    incomplete: '部分值是脱敏标记或未被记录。规则用到它们时，请换成虚构的值。',
    howTo: '把它追加到用例文件末尾，然后在 CI 中运行：',
    download: '下载',
  },
});

const OUTCOMES = ['deny', 'escalate', 'allow'] as const;

/** Closing the dialog keeps the name. A case is copied out and never saved, so the tab need not ask about it. */
const names = defineDrafts<string>(() => false);

function canBeJudged(step: Step): boolean {
  if (step.kind === 'verdict') return step.stage !== null && step.stage !== 'budget' && step.category !== 'approval';
  if (step.kind === 'approval') return step.verdictStepId !== null;
  return step.kind === 'tool' || step.kind === 'input' || step.kind === 'answer';
}

export function SaveCase({ turn, step }: SlotProps['stepDetail']): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (!canBeJudged(step)) return null;
  return (
    <>
      <Button small icon={ListPlus} onClick={() => setOpen(true)}>
        {t.save}
      </Button>
      {open && <CaseDialog traceId={turn.traceId} step={step} onClose={() => setOpen(false)} />}
    </>
  );
}

function CaseDialog({ traceId, step, onClose }: { traceId: string; step: Step; onClose: () => void }): JSX.Element {
  const key = `${traceId} ${step.id}`;
  const name = names.get(key) ?? '';
  // A step is mostly saved because it should not have gone ahead, or to keep it from ever doing so.
  const wasEscalated = step.kind === 'approval' || (step.kind === 'verdict' && step.outcome === 'escalate');
  const [expect, setExpect] = useState<CaseRequest['expect']>(wasEscalated ? 'escalate' : 'deny');
  const request: CaseRequest = { traceId, stepId: step.id, name, expect };
  const saved = useLoad(
    'case',
    () => parseResponse(api.policies.case.$post({ json: request }, { init: ONLY_READS })),
    JSON.stringify(request),
  );
  const yaml = saved.data?.yaml;
  return (
    <Dialog
      title={t.save}
      onClose={onClose}
      actions={
        yaml && (
          <>
            <CopyButton text={yaml} />
            <LinkButton variant="primary" icon={Download} href={downloadUrl(yaml)} download="policy-case.yaml">
              {t.download}
            </LinkButton>
          </>
        )
      }
    >
      <Field label={t.name}>
        <input value={name} onInput={(event) => names.set(key, event.currentTarget.value)} />
      </Field>
      <Field label={t.expect}>
        <select value={expect} onChange={(event) => setExpect(event.currentTarget.value as CaseRequest['expect'])}>
          {OUTCOMES.map((outcome) => (
            <option key={outcome} value={outcome}>
              {words.outcome[outcome]}
            </option>
          ))}
        </select>
      </Field>
      <Loaded load={saved}>
        {({ yaml, incomplete }) => (
          <>
            <textarea class="policy-text" aria-label={t.theCase} readOnly rows={12} wrap="off" value={yaml} />
            {incomplete && <Notice tone="escalate">{t.incomplete}</Notice>}
          </>
        )}
      </Loaded>
      <p class="muted small">{t.howTo}</p>
      <code>navlog policy check navlog.policy.yaml --cases cases.yaml</code>
    </Dialog>
  );
}
