import { newTurn } from '../support/otlp.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const START = Date.now() - 5 * 24 * HOUR;

export const TOOLS = {
  lookup: { risk: 'read' },
  read_page: { risk: 'read' },
  refund: { risk: 'write' },
  pay: { risk: 'write' },
};
export const OPEN = { tools: TOOLS, risk: { write: 'allow' } };
export const DAILY = { id: 'daily', tool: 'refund', sum: 'args.amount', per: 'user', window: '24h', max: 250 };

let callCount = 0;

/**
 * The spans of a turn from another producer. A call is `[tool, args, how]`. With an `outcome` it has a verdict, and runs
 * if that allows it or a person has. `after` delays it from the turn's start.
 */
export function turnOf({ at = 0, input = 'Please help', ...options }, ...calls) {
  const turn = newTurn({ user: 'u-1', startMs: START + at, ...options });
  let ms = START + at;
  const timed = (span, fields = {}) => {
    ms += 4;
    return { ...span, startTimeUnixNano: `${ms - 2}000000`, endTimeUnixNano: `${ms}000000`, ...fields };
  };
  const spans = calls.flatMap(([tool, args, how = {}]) => {
    const { outcome, approval, result = 'ok', error, after, waits = 0, attributes } = how;
    if (after) ms = START + at + after;
    const id = { 'gen_ai.tool.call.id': `call-${++callCount}` };
    const shared = { ...id, 'gen_ai.tool.call.arguments': args === null ? undefined : JSON.stringify(args) };
    const made = outcome ? [timed(turn.verdict(outcome, { tool }, { ...shared, ...attributes }))] : [];
    ms += waits;
    const decided = { ...id, 'decision.segment': 'approval', 'decision.approval.outcome': approval };
    if (approval) made.push(timed(turn.span(`approval ${tool}`, decided)));
    if (!outcome || outcome === 'allow' || approval === 'approved')
      made.push(timed(turn.tool(tool, { result }, shared), error && { status: { code: 2, message: error } }));
    return made;
  });
  return [...spans, { ...turn.root(input), endTimeUnixNano: `${ms + 2}000000` }];
}

export async function record(collector, ...turns) {
  await collector.send(turns.flat());
  await collector.settle();
}

export async function register(collector, policy, agent) {
  const source = typeof policy === 'string' ? policy : JSON.stringify(policy);
  const loadedAt = new Date().toISOString();
  await collector.post('agent/policies', { version: agent, source, agent, environment: null, loadedAt });
}

/** A report's changed calls, oldest first. */
export const callsOf = ({ changes }) =>
  changes
    .flatMap(({ kind, examples }) => examples.map(({ at, preview }) => ({ at, line: `${kind} ${preview}` })))
    .sort((a, b) => a.at.localeCompare(b.at))
    .map(({ line }) => line);
