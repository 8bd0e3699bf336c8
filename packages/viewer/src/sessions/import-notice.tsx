import { LoaderCircle } from 'lucide-preact';
import type { JSX } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { formatNumber, plural, sentences } from '../i18n/format.ts';
import type { ImportResult } from '../ui/api-types.ts';
import { Notice } from '../ui/states.tsx';

const t = defineStrings({
  en: {
    importing: (name: string) => `Importing ${name}…`,
    imported: (name: string, spans: number, logs: number) =>
      `Imported ${plural(spans, 'span')} and ${plural(logs, 'log record')} from ${name}.`,
    nothing: (name: string) => `Nothing was imported from ${name}.`,
    failed: (name: string) => `The import of ${name} failed.`,
    rejected: (count: number) => `${formatNumber(count)} rejected.`,
    skipped: (count: number) => `${formatNumber(count)} skipped, being metrics or logs outside any trace.`,
  },
  zh: {
    importing: (name) => `正在导入 ${name}…`,
    imported: (name, spans, logs) =>
      `已从 ${name} 导入 ${formatNumber(spans)} 个 span 和 ${formatNumber(logs)} 条日志。`,
    nothing: (name) => `没有从 ${name} 导入任何内容。`,
    failed: (name) => `${name} 导入失败。`,
    rejected: (count) => `${formatNumber(count)} 条被拒绝。`,
    skipped: (count) => `已跳过 ${formatNumber(count)} 条指标或不属于任何追踪的日志。`,
  },
});

export type ImportOutcome = ImportResult | Error;

/** How one file went. It is green only when all of it was stored and a session came of it. */
export function ImportNotice({ name, outcome }: { name: string; outcome?: ImportOutcome }): JSX.Element {
  if (!outcome) return <Notice icon={LoaderCircle}>{t.importing(name)}</Notice>;
  if (outcome instanceof Error) return <Notice tone="deny">{sentences(t.failed(name), outcome.message)}</Notice>;
  const { spans, logs, rejected, skipped, problems } = outcome;
  const isEmpty = spans + logs === 0;
  return (
    <Notice tone={problems.length > 0 ? 'escalate' : 'allow'}>
      <span role="status">
        {sentences(
          isEmpty ? t.nothing(name) : t.imported(name, spans, logs),
          rejected > 0 && t.rejected(rejected),
          skipped > 0 && !isEmpty && t.skipped(skipped),
        )}
      </span>
      {problems.map((problem, index) => (
        <p key={index} class="small">
          {problem}
        </p>
      ))}
    </Notice>
  );
}
