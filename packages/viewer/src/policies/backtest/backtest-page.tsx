import './backtest-page.css';
import { parseResponse } from 'hono/client';
import { ArrowLeft, FlaskConical, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { api } from '../../ui/api.ts';
import type { PolicyVersion, Turn } from '../../ui/api-types.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../../ui/states.tsx';
import { pageUrl, replayUrl } from '../../ui/urls.ts';
import { useLoad } from '../../ui/use-load.ts';
import { useQuery } from '../../ui/use-query.ts';
import { addRule, type NewRule, ruleLines } from './add-rule.ts';
import { Changes } from './changes.tsx';
import { draft, editDraft, filterOf, fingerprintOf, newDraft } from './draft.ts';
import { Editor, showRange } from './editor.tsx';
import { Report, SessionOutcome } from './report.tsx';
import { SessionCalls } from './session-calls.tsx';
import { t } from './strings.ts';
import { useScan } from './use-scan.ts';

interface Start {
  versions: PolicyVersion[];
  /** Those of the session that the user came from. */
  turns: Turn[];
}

/** A new draft begins from the version asked for, or else from the one that the session's agent uses now. */
async function loadStart(begunAt: string, session: string | undefined, versionId: string | undefined): Promise<Start> {
  const [{ versions }, page] = await Promise.all([
    parseResponse(api.policies.$get()),
    session
      ? parseResponse(api.sessions[':id'].$get({ param: { id: session }, query: {} })).catch(() => undefined)
      : undefined,
  ]);
  const turns = page?.turns ?? [];
  if (draft.value.begunAt !== begunAt) {
    const [turn] = turns;
    const usedBy = (fits: (use: PolicyVersion['uses'][number]) => boolean): PolicyVersion | undefined =>
      versions.find(({ uses }) => uses.some((use) => use.current && fits(use)));
    const base =
      versions.find(({ id }) => id === versionId) ??
      usedBy(({ agent, environment }) => agent === turn?.agent && environment === turn?.environment) ??
      usedBy(({ agent }) => !turn || agent === turn.agent) ??
      versions[0];
    const stored = base && (await parseResponse(api.policies[':id'].$get({ param: { id: base.id } })));
    draft.value = newDraft(begunAt, stored?.source ?? '');
  }
  return { versions, turns };
}

export function BacktestPage(): JSX.Element {
  const [{ session, version }] = useQuery();
  const begunAt = JSON.stringify([session, version]);
  const start = useLoad(begunAt, () => loadStart(begunAt, session, version));
  const back = (
    <LinkButton variant="ghost" icon={ArrowLeft} href={pageUrl('policies')}>
      {t.policies}
    </LinkButton>
  );
  return (
    <Page title={t.title} description={t.description} actions={back}>
      <Loaded load={start}>{(loaded) => <Workbench {...loaded} session={session} />}</Loaded>
    </Page>
  );
}

function Workbench({ versions, turns, session }: Start & { session: string | undefined }): JSX.Element {
  const scan = useScan();
  const field = useRef<HTMLTextAreaElement>(null);
  const results = useRef<HTMLDivElement>(null);
  const [byHand, setByHand] = useState<string>();
  const { last } = draft.value;

  async function run(): Promise<void> {
    const asked = draft.value;
    const report = await scan.backtest({ ...filterOf(asked), source: asked.source, session, examples: 100 });
    if (!report) return;
    editDraft({ last: { report, of: fingerprintOf(asked) } });
    // On a narrow screen the results lie below the editor.
    requestAnimationFrame(() => results.current?.firstElementChild?.scrollIntoView({ block: 'nearest' }));
  }

  function pick(rule: NewRule): void {
    const added = addRule(field.current?.value ?? '', rule);
    setByHand(added ? undefined : ruleLines(draft.value.source, rule).join('\n'));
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
        {report && last?.of !== fingerprintOf(draft.value) && <Notice tone="escalate">{t.outdated}</Notice>}
        {session && (
          <Card
            title={t.session}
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
              <div role="status">{report && <SessionOutcome session={report.session} />}</div>
            </div>
            {report?.session && <Changes changes={report.session.changes} />}
          </Card>
        )}
        {report && <Report report={report} />}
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
