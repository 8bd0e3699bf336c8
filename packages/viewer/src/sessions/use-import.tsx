import { parseResponse } from 'hono/client';
import { LoaderCircle } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from '../ui/api.ts';
import type { ImportResult } from '../ui/api-types.ts';
import { LONG_JOB } from '../ui/fetch-in-time.ts';
import { Notice } from '../ui/states.tsx';
import { useAction } from '../ui/use-api.ts';
import { t } from './strings.ts';

type Imported = Omit<ImportResult, 'skipped'>;

/** Imports trace files that are chosen, or dropped anywhere on the page. Render `status` to show how it went. */
export function useImport(onImported: () => void): { chooseFile: () => void; status: JSX.Element } {
  const input = useRef<HTMLInputElement>(null);
  const [name, setName] = useState('');
  const [total, setTotal] = useState<Imported>();

  const { run, busy, error } = useAction(async (files: File[]) => {
    let sum: Imported = { spans: 0, logs: 0, rejected: 0, problems: [] };
    setTotal(undefined);
    for (const file of files) {
      setName(file.name);
      const upload = { headers: { 'content-type': 'application/octet-stream' }, init: { body: file, ...LONG_JOB } };
      const { spans, logs, rejected, problems } = await parseResponse(api.import.$post({}, upload));
      sum = {
        spans: sum.spans + spans,
        logs: sum.logs + logs,
        rejected: sum.rejected + rejected,
        problems: [...sum.problems, ...problems.map((problem) => `${file.name}: ${problem}`)],
      };
      setTotal(sum);
      onImported();
    }
  });

  useEffect(() => {
    function accept(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') run([...event.dataTransfer.files]);
    }
    addEventListener('dragover', accept);
    addEventListener('drop', accept);
    return () => {
      removeEventListener('dragover', accept);
      removeEventListener('drop', accept);
    };
  }, []);

  function takeChosen({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    run([...(currentTarget.files ?? [])]);
    currentTarget.value = '';
  }

  const status = (
    <>
      <input ref={input} type="file" multiple hidden onChange={takeChosen} />
      {busy && <Notice icon={LoaderCircle}>{t.importing(name)}</Notice>}
      {!busy && total && (
        <Notice tone={total.problems.length > 0 ? 'escalate' : 'allow'}>
          <span role="status">
            {t.imported(total.spans, total.logs)} {total.rejected > 0 && t.rejected(total.rejected)}
          </span>
          {total.problems.map((problem, index) => (
            <p key={index} class="small">
              {problem}
            </p>
          ))}
        </Notice>
      )}
      {error && (
        <Notice tone="deny">
          {name}: {error.message}
        </Notice>
      )}
    </>
  );
  return { chooseFile: () => input.current?.click(), status };
}
