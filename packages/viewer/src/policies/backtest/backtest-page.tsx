import './backtest-page.css';
import { ArrowLeft, FlaskConical } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { me } from '../../shell/me.ts';
import type { Fix } from '../../ui/api-types.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../../ui/states.tsx';
import { pageUrl } from '../../ui/urls.ts';
import { useLoad } from '../../ui/use-load.ts';
import { useQuery } from '../../ui/use-query.ts';
import { t as fixWords } from '../fixes/strings.ts';
import { addFix, callsOf, hasFix } from './add-fix.ts';
import { type Addition, addRule } from './add-rule.ts';
import { currentDraft, editDraft, filterOf, fingerprintOf } from './draft.ts';
import { dataOf } from './edit-yaml.ts';
import { Editor, showRange } from './editor.tsx';
import { KeptEdits } from './kept-edits.tsx';
import { loadStart, queryOf, type Start } from './load-start.ts';
import { Drift, Report } from './report.tsx';
import { SessionCard } from './session-card.tsx';
import { t } from './strings.ts';
import { useScan } from './use-scan.ts';

export function BacktestPage(): JSX.Element {
  const [{ session, version, fix }] = useQuery();
  const query = queryOf({ session, version });
  // Each person has a draft of their own.
  const start = useLoad(`${query} ${me.value?.name}`, (abort) => loadStart({ session, version }, abort));
  const back = (
    <LinkButton variant="ghost" icon={ArrowLeft} href={pageUrl('policies')}>
      {t.policies}
    </LinkButton>
  );
  return (
    <Page title={t.title} description={t.description} actions={back}>
      <Loaded load={start}>
        {(loaded) => (
          <>
            {loaded.linked && <KeptEdits linked={loaded.linked} query={query} />}
            {fix && !loaded.fixes.some(({ id }) => id === fix) && <Notice tone="escalate">{fixWords.gone}</Notice>}
            <Workbench
              {...loaded}
              session={session}
              wanted={currentDraft().begunAt === query ? loaded.fixes.find(({ id }) => id === fix) : undefined}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}

interface WorkbenchProps extends Start {
  session: string | undefined;
  /** The fix that the link leads to, once it is settled which text it goes into. */
  wanted: Fix | undefined;
}

function Workbench({ versions, turns, fixes, session, wanted }: WorkbenchProps): JSX.Element {
  const scan = useScan();
  const field = useRef<HTMLTextAreaElement>(null);
  const results = useRef<HTMLDivElement>(null);
  const [byHand, setByHand] = useState<string[]>([]);
  const kept = currentDraft().last;
  // A run made for another session says nothing of this one.
  const last = !session || kept?.session === session ? kept : undefined;
  const addedFixes = (): Fix[] => {
    const data = fixes.length > 0 ? dataOf(currentDraft().source) : undefined;
    return fixes.filter((fix) => hasFix(data, fix));
  };

  async function run(): Promise<void> {
    const asked = currentDraft();
    const { source, baseline } = asked;
    const calls = callsOf(wanted ? [wanted, ...addedFixes()] : addedFixes());
    const report = await scan.backtest({ ...filterOf(asked), source, baseline, session, calls, examples: 100 });
    if (!report) return;
    editDraft({ last: { report, of: fingerprintOf(asked), session } });
    // On a narrow screen the results lie below the editor.
    requestAnimationFrame(() => results.current?.firstElementChild?.scrollIntoView({ block: 'nearest' }));
  }

  function add(edit: (source: string) => Addition): void {
    // The field has only line feeds, and its places are counted so.
    const { source, start, end, byHand } = edit(currentDraft().source.replaceAll('\r\n', '\n'));
    setByHand(byHand);
    editDraft({ source });
    if (end > start) requestAnimationFrame(() => showRange(field.current, start, end));
  }

  function tryFix(fix: Fix): void {
    add((source) => addFix(source, fix));
    if (addedFixes().includes(fix)) run();
  }

  useEffect(() => {
    if (!wanted || currentDraft().fixed === `${session} ${wanted.id}`) return;
    editDraft({ fixed: `${session} ${wanted.id}` });
    tryFix(wanted);
  }, [wanted]);

  const { done = 0, total = 0 } = scan.progress ?? {};
  const report = scan.progress ? undefined : last?.report;
  return (
    <div class="backtest">
      <Editor versions={versions} field={field} scan={scan} onRun={run} />
      <div ref={results} class="stack">
        {report && last?.of !== fingerprintOf(currentDraft()) && <Notice tone="escalate">{t.outdated}</Notice>}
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
    </div>
  );
}
