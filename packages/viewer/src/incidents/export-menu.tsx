import './incidents.css';
import { parseResponse } from 'hono/client';
import { Download, FilePlay, FileText, LoaderCircle } from 'lucide-preact';
import type { JSX } from 'preact';
import { language } from '../i18n/language.ts';
import { api } from '../ui/api.ts';
import { LONG_JOB } from '../ui/fetch-in-time.ts';
import { Popover } from '../ui/popover.tsx';
import { Notice } from '../ui/states.tsx';
import { replayUrl } from '../ui/urls.ts';
import { useAction } from '../ui/use-api.ts';
import { afterWrites } from './incident-api.ts';
import { t } from './strings.ts';

/** Long enough for the browser to have taken the file. */
const KEEP_FILE_MS = 60_000;

async function markdownFile(sessionId: string): Promise<Blob> {
  const [source, { writeReport }] = await Promise.all([
    parseResponse(api.sessions[':id'].report.$get({ param: { id: sessionId } }, { init: LONG_JOB })),
    import('./report/write-report.ts'),
  ]);
  const report = writeReport(source, (at) => location.origin + replayUrl(sessionId, at));
  return new Blob([report], { type: 'text/markdown' });
}

async function htmlFile(id: string): Promise<Blob> {
  const response = await api.sessions[':id']['replay.html'].$get(
    { param: { id }, query: { language: language.value } },
    { init: LONG_JOB },
  );
  return response.blob();
}

const FORMATS = [
  { name: 'markdown', extension: 'md', icon: FileText, make: markdownFile },
  { name: 'html', extension: 'html', icon: FilePlay, make: htmlFile },
] as const;

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

export function ExportMenu({ sessionId }: { sessionId: string }): JSX.Element {
  const { run, busy, error } = useAction(async ({ make, extension }: (typeof FORMATS)[number]) => {
    const name = sessionId.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60);
    download(await afterWrites(() => make(sessionId)), `navlog-${name}.${extension}`);
  });
  return (
    <span class="export-menu">
      <Popover label={t.export} icon={Download}>
        {FORMATS.map((format) => (
          <button key={format.name} type="button" class="export-choice" onClick={() => busy || run(format)}>
            <format.icon />
            <strong>{t[format.name]}</strong>
            <span class="muted small">{t[`${format.name}Hint`]}</span>
          </button>
        ))}
        <div role="status">{busy && <Notice icon={LoaderCircle}>{t.preparing}</Notice>}</div>
        {error && <Notice tone="deny">{error.message}</Notice>}
      </Popover>
    </span>
  );
}
