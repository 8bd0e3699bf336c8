import { formatCosts, formatDuration, formatExact, formatNumber, formatTime } from '../../i18n/format.ts';
import { language } from '../../i18n/language.ts';
import { words } from '../../i18n/words.ts';
import { marked } from '../../replay/describe-step.ts';
import { t as detail } from '../../replay/detail/strings.ts';
import { outcomeOf } from '../../replay/model/step-traits.ts';
import { addTurn, NO_TOTALS } from '../../replay/model/totals.ts';
import { t as replay } from '../../replay/strings.ts';
import type { Incident, ReportSource, Turn } from '../../ui/api-types.ts';
import { explainFinding } from '../../ui/explain-finding.ts';
import { IDENTITY_KEYS, tagsOf } from '../../ui/identity.ts';
import { causes } from '../causes.ts';
import { stepFacts } from '../step-facts.ts';
import { t } from '../strings.ts';
import { authored } from './authored.ts';
import { code, codeBlock, excerpt, inline, link, type UrlOf } from './markdown.ts';
import { OriginLines } from './origin-lines.ts';
import { stepName, timeline } from './timeline.ts';

const PINNED_VALUE_CHARS = 4000;
const INLINE_VALUE_CHARS = 120;
const MAX_FINDINGS = 100;
const MAX_NAMES = 10;
const MAX_TAGS = 32;

const labelled = (name: string, markdown: string): string => `**${t.report.label(name)}** ${markdown}`;
const section = (title: string, blocks: string[]): string[] => (blocks.some(Boolean) ? [`## ${title}`, ...blocks] : []);

function overview({ id, turns, incident }: ReportSource, urlOf: UrlOf): string {
  const names = (all: (string | null)[]): string =>
    [...new Set(all)]
      .slice(0, MAX_NAMES)
      .flatMap((name) => (name ? code(excerpt(name, INLINE_VALUE_CHARS)) : []))
      .join(', ');
  const verdicts = turns.flatMap(({ steps }) => steps.filter((step) => step.kind === 'verdict'));
  const outcomes = Array.from(
    Map.groupBy(verdicts, outcomeOf),
    ([outcome, { length }]) => `${words.outcome[outcome]} ${formatNumber(length)}`,
  );
  const { inputTokens, outputTokens, cost, unpricedCalls, tokensEstimated, costEstimated } = turns.reduce(
    addTurn,
    NO_TOTALS,
  );
  const start = turns[0]?.startedAt;
  const endMs = turns.reduce((last, turn) => Math.max(last, Date.parse(turn.startedAt) + turn.durationMs), -Infinity);
  const facts: [string, string | undefined][] = [
    [replay.session, `${code(id)} (${link(t.replay, urlOf({}))})`],
    [t.report.started, start && formatExact(start)],
    [t.report.length, start && `${formatDuration(endMs - Date.parse(start))} · ${replay.turns(turns.length)}`],
    ...IDENTITY_KEYS.map((field): [string, string] => [words.field[field], names(turns.map((turn) => turn[field]))]),
    [words.field.tag, tagsOf(turns).slice(0, MAX_TAGS).map(code).join(', ')],
    [words.field.policyVersion, names(verdicts.map(({ policyVersion }) => policyVersion))],
    [words.field.outcome, outcomes.join(' · ')],
    [replay.tokens, marked(replay.tokenSplit(formatNumber(inputTokens), formatNumber(outputTokens)), tokensEstimated)],
    [
      replay.cost,
      marked(code(formatCosts(cost)), costEstimated) +
        (unpricedCalls > 0 ? ` · ${replay.unpricedCalls(unpricedCalls)}` : ''),
    ],
    [t.incident, incident && t.opened(formatExact(incident.createdAt), incident.createdBy && code(incident.createdBy))],
  ];
  return facts.flatMap(([name, markdown]) => (markdown ? `- ${labelled(name, markdown)}` : [])).join('\n');
}

function writeUp({ summary, cause, remedy }: Incident): string[] {
  const verdict = cause ? labelled(causes[cause].name, causes[cause].meaning) : causes.unclassified.name;
  return [
    ...section(t.summary, [authored(summary)]),
    ...section(t.cause, [verdict]),
    ...section(causes.remedy, [authored(remedy)]),
  ];
}

function pinnedSteps({ pins }: Incident, turns: Turn[], origins: OriginLines, urlOf: UrlOf): string[] {
  return pins.flatMap(({ traceId, stepId, note }, index) => {
    const turnIndex = turns.findIndex((turn) => turn.traceId === traceId);
    const step = turns[turnIndex]?.steps.find(({ id }) => id === stepId);
    if (!step) return [`### ${index + 1}. ${t.stepGone}`, authored(note)];
    const place = `${replay.turn(turnIndex + 1)} · ${formatTime(step.startedAt)}`;
    return [
      `### ${index + 1}. ${stepName(step)}`,
      link(place, urlOf({ turn: traceId, step: stepId })),
      note && authored(note).replace(/^/gm, '> '),
      ...stepFacts(step).map(([name, text]) =>
        text.length > INLINE_VALUE_CHARS || text.includes('\n')
          ? `**${t.report.label(name)}**\n\n${codeBlock(excerpt(text, PINNED_VALUE_CHARS))}`
          : labelled(name, code(text)),
      ),
      origins.of({ traceId, stepId: (step.kind === 'verdict' && step.toolStepId) || stepId }).join('\n'),
    ];
  });
}

function findings(turns: Turn[], urlOf: UrlOf): string[] {
  const all = turns.flatMap((turn, index) => turn.findings.map((finding) => ({ finding, turn, number: index + 1 })));
  const items = all.slice(0, MAX_FINDINGS).map(({ finding, turn, number }) => {
    const { what, next } = explainFinding(finding, language.value);
    const place = link(replay.turn(number), urlOf({ turn: turn.traceId, step: finding.stepIds[0] }));
    return `- ${labelled(words.finding[finding.kind], inline(what))} (${place})  \n  ${labelled(detail.checkNext, inline(next))}`;
  });
  if (items.length === 0) return [detail.noFindingsHint];
  return [items.join('\n'), all.length > items.length ? t.report.moreFindings(all.length - items.length) : ''];
}

/** The report of a session, and of its incident if it has one, in the viewer's language and time zone. */
export function writeReport(source: ReportSource, urlOf: UrlOf): string {
  const { turns, incident } = source;
  const kind = incident ? t.report.incident : t.report.session;
  const zone = t.report.zone(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const origins = new OriginLines(source, urlOf);
  const blocks = [
    incident?.title ? `# ${t.report.label(kind)} ${inline(incident.title)}` : `# ${kind}`,
    overview(source, urlOf),
    incident ? [...writeUp(incident), ...section(t.pins, pinnedSteps(incident, turns, origins, urlOf))] : [],
    section(t.findings, findings(turns, urlOf)),
    section(t.report.timeline, [zone, ...timeline(turns, incident?.pins ?? [], origins)]),
  ];
  return `${blocks.flat().filter(Boolean).join('\n\n')}\n`;
}
