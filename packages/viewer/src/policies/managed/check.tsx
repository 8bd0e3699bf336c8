import { parseResponse } from 'hono/client';
import { CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { api } from '../../ui/api.ts';
import type { PolicyCheck } from '../../ui/api-types.ts';
import { ExactText } from '../../ui/exact-text.tsx';
import { ONLY_READS } from '../../ui/fetch-in-time.ts';
import { Notice } from '../../ui/states.tsx';
import { t } from './strings.ts';

const SHOWN_FAILURES = 10;

export const checkPolicy = (source: string, cases: string, signal?: AbortSignal): Promise<PolicyCheck> =>
  parseResponse(api['managed-policy'].check.$post({ json: { source, cases } }, { init: { signal, ...ONLY_READS } }));

/** The collector begins a mistake with `policy:7:` or `cases:7:`. */
export const wordMistake = ({ message }: Error): string =>
  message.replace(/^(policy|cases)(?::(\d+))?: /, (_, file: 'policy' | 'cases', line?: string) =>
    t.mistakeIn(t.files[file], line),
  );

export function CaseResults({ check: { cases, failed, failures } }: { check: PolicyCheck }): JSX.Element {
  if (cases === 0) return <Notice>{t.noCasesRun}</Notice>;
  if (failed === 0)
    return (
      <Notice tone="allow" icon={CircleCheck}>
        {t.allPass(cases)}
      </Notice>
    );
  return (
    <Notice tone="deny">
      <strong>{t.someFail(failed, cases)}</strong>
      <ul class="managed-failures">
        {failures.slice(0, SHOWN_FAILURES).map(({ number, name, why }) => (
          <li key={number}>
            <ExactText text={t.failure(number, name, why)} inert />
          </li>
        ))}
        {failed > SHOWN_FAILURES && <li>{t.moreFail(failed - SHOWN_FAILURES)}</li>}
      </ul>
    </Notice>
  );
}
