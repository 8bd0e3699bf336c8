import { NO_VALUE } from '@navlog/collector/dimensions';
import { ArrowUpRight } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { TraceText } from '../ui/trace-text.tsx';
import { type Conditions, conditionOn } from './drill-filter.ts';
import { type Label, useReport } from './report.ts';
import { t } from './strings.ts';

interface DrillProps {
  to: Conditions | null;
  /** How many sessions the list will show, where that is known. */
  sessions?: number;
  children: ComponentChildren;
}

/** A figure that leads to its sessions. With none, or for someone who may not see them, it is plain text. */
export function Drill({ to, sessions, children }: DrillProps): JSX.Element {
  const report = useReport();
  const href = to && sessions !== 0 ? report.sessionsUrl(to) : undefined;
  if (!href) return <span>{children}</span>;
  return (
    <a class="dash-drill" href={href} title={sessions === undefined ? undefined : t.sessions(sessions)}>
      {children}
    </a>
  );
}

/** "12 sessions", leading to them. */
export function SessionsLink({ to, count }: { to: Conditions; count: number }): JSX.Element {
  const report = useReport();
  const href = count > 0 ? report.sessionsUrl(to) : undefined;
  if (!href) return <span class="dash-sessions">{t.sessions(count)}</span>;
  return (
    <a class="dash-sessions" href={href}>
      {t.sessions(count)}
      <ArrowUpRight />
    </a>
  );
}

/** A rule, tool or other name, which filters the page. */
export function FilterName({ label, value }: { label: Label; value: string | null }): JSX.Element {
  const report = useReport();
  const name = report.nameOf(label, value);
  return (
    <button
      type="button"
      class={value === null ? 'dash-name muted truncate' : 'dash-name truncate'}
      title={t.filterBy(value ?? name)}
      aria-pressed={report.isFilteredBy(label, value ?? NO_VALUE)}
      onClick={() => report.toggle(conditionOn(label, value))}
    >
      <TraceText text={name} inert />
    </button>
  );
}
