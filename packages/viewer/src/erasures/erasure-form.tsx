import { parseResponse } from 'hono/client';
import { Eraser, Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { formatNumber } from '../i18n/format.ts';
import { api, RequestError } from '../ui/api.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ExactText } from '../ui/exact-text.tsx';
import { LONG_JOB } from '../ui/fetch-in-time.ts';
import { forgetSeen } from '../ui/forget-seen.ts';
import { Field } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { Segmented } from '../ui/tabs.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { useAction } from '../ui/use-api.ts';
import { Counts } from './counts.tsx';
import { t } from './strings.ts';
import type { ErasureKind, ErasureReport } from './types.ts';

interface Preview {
  kind: ErasureKind;
  text: string;
  report: ErasureReport;
}

async function previewOf(kind: ErasureKind, text: string, signal: AbortSignal): Promise<Preview> {
  try {
    const report = await parseResponse(
      api.erasures.$post({ json: { [kind]: text } }, { init: { ...LONG_JOB, signal } }),
    );
    return { kind, text, report };
  } catch (error) {
    // No stored id has the blanks that were pasted around this one.
    const isPadded = error instanceof RequestError && error.status === 422 && text !== text.trim();
    if (isPadded) return previewOf(kind, text.trim(), signal);
    throw error;
  }
}

/** What is typed lives in this component alone, and travels in a request's body. `onChange` follows each request. */
export function ErasureForm({ disabled, onChange }: { disabled: boolean; onChange: () => void }): JSX.Element {
  const [kind, setKind] = useState<ErasureKind>('user');
  const [text, setText] = useState('');
  const [preview, setPreview] = useState<Preview>();
  const searching = useRef<AbortController>(null);
  const search = useAction(async () => {
    searching.current = new AbortController();
    const { signal } = searching.current;
    try {
      const found = await previewOf(kind, text, signal);
      if (!signal.aborted) setPreview(found);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      onChange();
    }
  });
  /** A preview is of what the form says, so a change ends the search for the one before. */
  function change(newKind: ErasureKind, newText: string): void {
    searching.current?.abort();
    setKind(newKind);
    setText(newText);
  }
  const options = (['user', 'session', 'value'] as const).map((value) => ({ value, label: t.kinds[value] }));

  return (
    <>
      <form
        class="stack erasure-form"
        autocomplete="off"
        onSubmit={(event) => {
          event.preventDefault();
          void search.run();
        }}
      >
        <div class="row">
          <Segmented label={t.what} options={options} value={kind} onChange={(chosen) => change(chosen, text)} />
        </div>
        <Field label={t.fields[kind]} hint={t.finds[kind]}>
          <input
            value={text}
            onInput={(event) => change(kind, event.currentTarget.value)}
            disabled={disabled}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
          />
        </Field>
        <div class="row">
          <Button type="submit" variant="primary" icon={Search} disabled={disabled || search.busy || !text.trim()}>
            {search.busy ? t.searching : t.preview}
          </Button>
        </div>
        {search.error && !disabled && <Notice tone="deny">{search.error.message}</Notice>}
      </form>
      {preview && (
        <Confirmation
          preview={preview}
          onClose={() => setPreview(undefined)}
          onAsked={() => {
            setPreview(undefined);
            setText('');
            onChange();
          }}
        />
      )}
    </>
  );
}

function Confirmation(props: { preview: Preview; onClose: () => void; onAsked: () => void }): JSX.Element {
  const { kind, text, report } = props.preview;
  const erase = useAction(async () => {
    await api.erasures.$post({ json: { [kind]: text, confirm: true, waitSeconds: 0 } }).finally(forgetSeen);
    props.onAsked();
  });
  const unlisted = report.sessions - report.sessionIds.length;
  return (
    <Dialog
      title={t.confirmTitle}
      onClose={props.onClose}
      actions={
        <>
          <Button onClick={props.onClose}>{t.cancel}</Button>
          <Button variant="danger" icon={Eraser} disabled={erase.busy} onClick={erase.run}>
            {t.erase}
          </Button>
        </>
      }
    >
      <p class="erasure-subject">
        <span class="muted">{t.kinds[kind]}</span>{' '}
        <strong>
          <ExactText text={text} inert />
        </strong>
      </p>
      <Counts counts={report} />
      {report.sessions === 0 ? (
        <p>{t.nothingFound}</p>
      ) : (
        <ul class="erasure-sessions small">
          {report.sessionIds.map((id) => (
            <li key={id}>
              <TraceText text={id} inert />
            </li>
          ))}
          {unlisted > 0 && <li class="muted">{t.andMore(formatNumber(unlisted))}</li>}
        </ul>
      )}
      {report.lostKeys.map((fingerprint) => (
        <Notice key={fingerprint} tone="escalate">
          {t.lostKey(fingerprint)}
        </Notice>
      ))}
      <p class="muted">{t.noUndo}</p>
      {erase.error && <Notice tone="deny">{erase.error.message}</Notice>}
    </Dialog>
  );
}
