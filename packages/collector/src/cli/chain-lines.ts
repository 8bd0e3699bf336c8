import { styleText } from 'node:util';
import { moneyText } from '../host/money-text.ts';
import { DIMENSIONS, LABELS } from '../model/dimensions.ts';
import { groupOrigins, type OriginGroup } from '../model/group-origins.ts';
import type { TurnOrigins } from '../model/origins.ts';
import { previewOf } from '../model/preview.ts';
import { joinTag } from '../model/tags.ts';
import { terminalLines, terminalText } from '../model/terminal-text.ts';
import type { Conflict, Finding, Turn } from '../model/turn.ts';
import { duration, marked, rowOf, type Style, type Text, tokens } from './step-row.ts';

export interface ChainOptions {
  /** Print text whole and with its line breaks, and not cut to one line. */
  full: boolean;
  colour: boolean;
  origins?: TurnOrigins | undefined;
  /** By trace id, the turns that are printed with a number. */
  numbers?: ReadonlyMap<string, number>;
}

const PREVIEW_CHARS = 160;
const LABEL_CHARS = 12;
const MAX_INDENTED_DEPTH = 8;

function describeFinding({ kind, facts }: Finding): string {
  // The line of origins above it tells where the source is.
  const { sourceTraceId: _trace, sourceStepId: _step, ...told } = facts;
  const listed = Object.entries(told).map(([name, value]) => `${name} ${value}`);
  return kind.replaceAll('_', ' ') + (listed.length > 0 ? ` (${listed.join(', ')})` : '');
}

function describeConflict({ name, kind, otherTraceId, arrivedAt, otherArrivedAt }: Conflict): string {
  const other = kind === 'version' ? 'another version' : `another decision${otherTraceId ? ` in ${otherTraceId}` : ''}`;
  return `${other} arrived ${otherArrivedAt ?? 'later'}, the counted one ${arrivedAt ?? 'before'} · ${name}`;
}

const SOURCES = { user: 'the user', system: 'the system prompt', none: 'none', unknown: 'unknown', common: 'common' };

function describeOrigin(group: OriginGroup, own: string, numbers: ChainOptions['numbers']): string {
  const [{ from, via = 'result', name, traceId }] = group;
  const source = from === 'tool' ? `${via}${name ? ` ${via === 'result' ? 'of' : 'in'} ${name}` : ''}` : SOURCES[from];
  const turn = traceId && traceId !== own ? ` (turn ${numbers?.get(traceId) ?? traceId})` : '';
  return `${source}${turn} → ${group.map(({ path }) => path || 'the arguments').join(', ')}`;
}

/** A turn's decision chain for a terminal. Only a step's own line starts near the margin, so text cannot pose as one. */
export function chainLines(turn: Turn, title: string, { full, colour, origins, numbers }: ChainOptions): string[] {
  const paint = (style: Style, text: string): string =>
    colour ? styleText(style, text, { validateStream: false }) : text;
  const join = (parts: Text[]): string => parts.filter(Boolean).join(' · ');
  const findingsAt = Map.groupBy(turn.findings, ({ stepIds }) => stepIds[0]);
  const conflictsAt = Map.groupBy(turn.conflicts ?? [], ({ stepId }) => stepId ?? undefined);
  const originsAt = groupOrigins(origins);
  const lines: string[] = [];

  function add(lead: string, margin: number, text: string): void {
    const [first, ...others] = full ? terminalLines(text) : [terminalText(previewOf(text, PREVIEW_CHARS))];
    lines.push((lead + first).trimEnd());
    for (const line of others) lines.push(`${' '.repeat(margin)}| ${line}`);
  }
  function addFindings(stepId: string | undefined, margin: number): void {
    for (const finding of findingsAt.get(stepId) ?? []) {
      add(`${' '.repeat(margin)}${paint('yellow', '! finding:')} `, margin, describeFinding(finding));
    }
    for (const conflict of conflictsAt.get(stepId) ?? []) {
      add(`${' '.repeat(margin)}${paint('red', '! conflict:')} `, margin, describeConflict(conflict));
      for (const { field, counted, other } of conflict.differences)
        add(' '.repeat(margin + 2), margin, `${field}: counted ${counted ?? 'nothing'}, other ${other ?? 'nothing'}`);
    }
  }

  const costs = Object.entries(turn.cost).map(([currency, amount]) => moneyText({ amount, currency }));
  const unpriced = turn.unpricedCalls > 0 && `${turn.unpricedCalls} unpriced`;
  const facts = [
    turn.startedAt,
    turn.status,
    duration(turn.durationMs),
    tokens(turn.usage),
    marked(costs.join(' + '), turn.estimatedCalls > 0),
    unpriced,
  ];
  lines.push(`${paint('bold', title)} · ${terminalText(join(facts))}`);
  const user = turn.user && `user ${turn.user}`;
  add('  ', 2, join([`trace ${turn.traceId}`, turn.agent && `agent ${turn.agent}`, user, turn.environment]));
  const others = LABELS.filter((key) => key !== 'agent' && key !== 'environment');
  const named = others.map((key) => turn[key] && `${DIMENSIONS[key].name.en.toLowerCase()} ${turn[key]}`);
  const more = join([...named, ...Object.entries(turn.tags).map((tag) => joinTag(...tag))]);
  if (more) add('  ', 2, more);
  if (turn.error) add(`  ${paint('red', 'error:')} `, 2, turn.error);
  if (turn.warnings.length > 0) add('  warning: ', 2, turn.warnings.join(', ').replaceAll('_', ' '));
  addFindings(undefined, 2);

  for (const step of turn.steps) {
    const { label, style, headline, details = [] } = rowOf(step);
    const offset = `+${((Date.parse(step.startedAt) - Date.parse(turn.startedAt)) / 1000).toFixed(2)}s`.padStart(9);
    const indent = '  '.repeat(1 + Math.min(step.subAgent?.depth ?? 0, MAX_INDENTED_DEPTH));
    const margin = offset.length + indent.length + LABEL_CHARS;
    const lead = paint('dim', offset) + indent + paint(style, label.padEnd(LABEL_CHARS));
    add(
      lead,
      margin,
      join([step.inferred && '(inferred)', step.running && '(running)', ...headline, step.node && `node ${step.node}`]),
    );
    if ('unchecked' in step) details.push(['unchecked', step.unchecked]);
    if ('lateMs' in step) details.push(['arrived late', step.arrivedAt]);
    for (const [name, text] of details) {
      if (text) add(`${' '.repeat(margin)}${paint('dim', `${name}:`)} `, margin, text);
    }
    for (const group of originsAt.get(step.id) ?? []) {
      const name = group[0].untrusted ? paint('red', 'untrusted origin:') : paint('dim', 'origin:');
      add(`${' '.repeat(margin)}${name} `, margin, describeOrigin(group, turn.traceId, numbers));
    }
    addFindings(step.id, margin);
  }
  return lines;
}
