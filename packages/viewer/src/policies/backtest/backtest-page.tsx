import './backtest-page.css';
import { ArrowLeft, FlaskConical, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { me } from '../../shell/me.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../../ui/states.tsx';
import { pageUrl, replayUrl } from '../../ui/urls.ts';
import { useLoad } from '../../ui/use-load.ts';
import { useQuery } from '../../ui/use-query.ts';
import { addRule, type NewRule, ruleLines } from './add-rule.ts';
import { Changes } from './changes.tsx';
import { currentDraft, editDraft, filterOf, fingerprintOf } from './draft.ts';
import { Editor, showRange } from './editor.tsx';
import { KeptEdits } from './kept-edits.tsx';
import { loadStart, queryOf, type Start } from './load-start.ts';
import { Drift, Report, SessionOutcome } from './report.tsx';
import { SessionCalls } from './session-calls.tsx';
import { t } from './strings.ts';
import { useScan } from './use-scan.ts';

export function BacktestPage(): JSX.Element {
  const [{ session, version }] = useQuery();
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
            <Workbench {...loaded} session={session} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Workbench({ versions, turns, session }: Start & { session: string | undefined }): JSX.Element {
  const scan = useScan();
  const field = useRef<HTMLTextAreaElement>(null);
  const results = useRef<HTMLDivElement>(null);
  const [byHand, setByHand] = useState<string>();
  const kept = currentDraft().last;
  // A run made for another session says nothing of this one.
  const last = !session || kept?.session === session ? kept : undefined;

  async function run(): Promise<void> {
    const asked = currentDraft();
    const { source, baseline } = asked;
    const report = await scan.backtest({ ...filterOf(asked), source, baseline, session, examples: 100 });
    if (!report) return;
    editDraft({ last: { report, of: fingerprintOf(asked), session } });
    // On a narrow screen the results lie below the editor.
    requestAnimationFrame(() => results.current?.firstElementChild?.scrollIntoView({ block: 'nearest' }));
  }

  function pick(rule: NewRule): void {
    const added = addRule(field.current?.value ?? '', rule);
    setByHand(added ? undefined : ruleLines(currentDraft().source, rule).join('\n'));
    if (!added) return;
    editDraft({ source: added.source });
    requestAnimationFrame(() => showRange(field.current, added.start, added.end));
  }

  const { done = 0, total = 0 } = scan.progress ?? {};
  const report = scan.progress ? undefined : last?.report;
  return (
    <div class="backtest">
      <Editor versions={versions} field={field} scan={scan} onRun={run} />
      <div ref={results} class="stack">
        {report && last?.of !== fingerprintOf(currentDraft()) && <Notice tone="escalate">{t.outdated}</Notice>}
        {session && (
          <Card
            title={t.session}
            description={t.againstSession}
            actions={
              <LinkButton small icon={Play} href={replayUrl(session)}>
                {t.openReplay}
              </LinkButton>
            }
            flush
          >
            <div class="stack backtest-remark">
              <SessionCalls turns={turns} onPick={pick} />
              {byHand && (
                <Notice>
                  {t.cannotAdd}
                  <pre>{byHand}</pre>
                </Notice>
              )}
              <div role="status">{report && <SessionOutcome report={report} />}</div>
            </div>
            {report?.session && <Changes changes={report.session.changes} />}
          </Card>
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
