import './workbench.css';
import { FlaskConical } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Fix, PolicyVersion } from '../../ui/api-types.ts';
import { Card } from '../../ui/layout.tsx';
import { Empty, Notice } from '../../ui/states.tsx';
import { addFix, callsOf, hasFix } from './add-fix.ts';
import { type Addition, addRule } from './add-rule.ts';
import { type Candidate, filterOf, fingerprintOf } from './draft.ts';
import { dataOf } from './edit-yaml.ts';
import { Editor, showRange } from './editor.tsx';
import type { Start } from './load-start.ts';
import { Drift, Report } from './report.tsx';
import { SessionCard } from './session-card.tsx';
import { t } from './strings.ts';
import { useScan } from './use-scan.ts';

interface WorkbenchProps extends Partial<Pick<Start, 'turns' | 'fixes'>> {
  candidate: Candidate;
  versions: PolicyVersion[];
  session?: string;
  /** The fix that the link leads to, once it is settled which text it goes into. */
  wanted?: Fix;
  /** Cards beside the editor, above and below the results. */
  above?: ComponentChildren;
  below?: ComponentChildren;
}

/** A candidate's editor, and what a back-test says of it. */
export function Workbench(props: WorkbenchProps): JSX.Element {
  const { candidate, versions, turns = [], fixes = [], session, wanted, above, below } = props;
  const scan = useScan();
  const field = useRef<HTMLTextAreaElement>(null);
  const results = useRef<HTMLDivElement>(null);
  const [byHand, setByHand] = useState<string[]>([]);
  const kept = candidate.current().last;
  // A run made for another session says nothing of this one.
  const last = !session || kept?.session === session ? kept : undefined;
  const addedFixes = (): Fix[] => {
    const data = fixes.length > 0 ? dataOf(candidate.current().source) : undefined;
    return fixes.filter((fix) => hasFix(data, fix));
  };

  async function run(): Promise<void> {
    const asked = candidate.current();
    const { source, baseline } = asked;
    const calls = callsOf(wanted ? [wanted, ...addedFixes()] : addedFixes());
    const report = await scan.backtest({ ...filterOf(asked), source, baseline, session, calls, examples: 100 });
    if (!report) return;
    candidate.edit({ last: { report, of: fingerprintOf(asked), session } });
    // On a narrow screen the results lie below the editor.
    requestAnimationFrame(() => results.current?.firstElementChild?.scrollIntoView({ block: 'nearest' }));
  }

  function add(edit: (source: string) => Addition): void {
    // The field has only line feeds, and its places are counted so.
    const { source, start, end, byHand } = edit(candidate.current().source.replaceAll('\r\n', '\n'));
    setByHand(byHand);
    candidate.edit({ source });
    if (end > start) requestAnimationFrame(() => showRange(field.current, start, end));
  }

  function tryFix(fix: Fix): void {
    add((source) => addFix(source, fix));
    if (addedFixes().includes(fix)) run();
  }

  useEffect(() => {
    if (!wanted || candidate.current().fixed === `${session} ${wanted.id}`) return;
    candidate.edit({ fixed: `${session} ${wanted.id}` });
    tryFix(wanted);
  }, [wanted]);

  const { done = 0, total = 0 } = scan.progress ?? {};
  const report = scan.progress ? undefined : last?.report;
  return (
    <div class="backtest">
      <Editor candidate={candidate} versions={versions} field={field} scan={scan} onRun={run} />
      <div class="stack">
        {above}
        <div ref={results} class="stack">
          {report && last?.of !== fingerprintOf(candidate.current()) && <Notice tone="escalate">{t.outdated}</Notice>}
          {session && (
            <SessionCard
              {...{ session, turns, fixes, byHand, report }}
              added={addedFixes()}
              onPick={(rule) => add((source) => addRule(source, rule))}
              onFix={tryFix}
            />
          )}
          {report && <Report report={report} />}
          {report && <Drift report={report} />}
          {scan.progress && (
            <Card>
              <label class="stack backtest-progress">
                {total > 0 ? t.reading(done, total) : t.starting}
                <progress value={done} max={total || 1} />
              </label>
            </Card>
          )}
          {!scan.progress && !last && (
            <Card>
              <Empty title={t.idle} icon={FlaskConical}>
                <p>{t.idleHint}</p>
              </Empty>
            </Card>
          )}
        </div>
        {below}
      </div>
    </div>
  );
}
