import '../policies.css';
import { Download, Play, Square } from 'lucide-preact';
import type { JSX, RefObject } from 'preact';
import { api } from '../../ui/api.ts';
import type { PolicyVersion } from '../../ui/api-types.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { TagPicker } from '../../ui/tag-picker.tsx';
import { useAction, useApi } from '../../ui/use-api.ts';
import { downloadUrl } from '../download-url.ts';
import { type Candidate, filterOf, isEdited } from './draft.ts';
import { startFromVersion } from './load-start.ts';
import { ScopeFields, versionOptions } from './scope-fields.tsx';
import { t } from './strings.ts';
import type { Scan } from './use-scan.ts';

const SUGGESTION = 'suggestion';

/** Selects some of the candidate's text and brings it into view. */
export function showRange(field: HTMLTextAreaElement | null, start: number, end: number): void {
  if (!field) return;
  field.focus();
  field.setSelectionRange(start, end);
  const line = field.value.slice(0, start).split('\n').length;
  field.scrollTo(0, line * Number.parseFloat(getComputedStyle(field).lineHeight) - field.clientHeight / 3);
}

interface EditorProps {
  candidate: Candidate;
  versions: PolicyVersion[];
  field: RefObject<HTMLTextAreaElement | null>;
  scan: Scan;
  onRun: () => void;
}

export function Editor({ candidate, versions, field, scan, onRun }: EditorProps): JSX.Element {
  const { source, tag } = candidate.current();
  const facets = useApi(api.facets.$get, {});
  const startFrom = useAction(async (choice: string) => {
    if (isEdited(candidate.current()) && !confirm(t.replaceEdits)) return;
    if (choice !== SUGGESTION) return startFromVersion(candidate, choice);
    const drafted = await scan.suggest(filterOf(candidate.current()));
    // Drafting can take minutes, in which the person may have typed.
    if (drafted && (candidate.current().source === source || confirm(t.replaceEdits))) candidate.begin(drafted.source);
  });
  const error = startFrom.error ?? scan.error;
  const line = Number(/^policy:(\d+): /.exec(error?.message ?? '')?.[1]);

  function showLine(): void {
    const lines = field.current?.value.split('\n') ?? [];
    const end = lines.slice(0, line).join('\n').length;
    showRange(field.current, end - (lines[line - 1]?.length ?? 0), end);
  }

  const actions = (
    <>
      <select
        aria-label={t.startFrom}
        value=""
        onChange={({ currentTarget }) => {
          startFrom.run(currentTarget.value);
          currentTarget.value = '';
        }}
      >
        <option value="" hidden>
          {t.startFrom}
        </option>
        {versionOptions(versions)}
        <option value={SUGGESTION}>{t.suggestion}</option>
      </select>
      <LinkButton
        icon={Download}
        label={t.download}
        href={downloadUrl(source)}
        download="navlog.policy.yaml"
        onClick={() => candidate.edit({ downloaded: source })}
      />
    </>
  );

  return (
    <Card title={t.candidate} actions={actions}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onRun();
        }}
      >
        <textarea
          ref={field}
          class="policy-text backtest-source"
          aria-label={t.candidate}
          placeholder={t.placeholder}
          wrap="off"
          spellcheck={false}
          autoCapitalize="off"
          value={source}
          onInput={(event) => candidate.edit({ source: event.currentTarget.value })}
          onKeyDown={(event) =>
            event.key === 'Enter' && (event.ctrlKey || event.metaKey) && event.currentTarget.form?.requestSubmit()
          }
        />
        {/\[\w+:[a-z0-9]{10}\]/.test(source) && <Notice tone="escalate">{t.hasMarkers}</Notice>}
        {error && (
          <Notice tone="deny">
            {line > 0 && (
              <button type="button" class="link backtest-line" onClick={showLine}>
                {t.goToLine(line)}
              </button>
            )}
            <p>{error.message.replace(/^policy(?::\d+)?: /, '')}</p>
          </Notice>
        )}
        <ScopeFields candidate={candidate} versions={versions} />
        <div class="backtest-start">
          <TagPicker chosen={tag} suggested={facets.data?.tag} onChange={(tags) => candidate.edit({ tag: tags })} />
          {scan.progress ? (
            <Button key="stop" icon={Square} onClick={scan.stop}>
              {t.stop}
            </Button>
          ) : (
            <Button key="run" type="submit" variant="primary" icon={Play}>
              {t.run}
            </Button>
          )}
        </div>
      </form>
    </Card>
  );
}
