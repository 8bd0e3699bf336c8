// Data of every kind for the walk in `teams.test.ts`. A feature that stores something new adds a seed here.
import { approvalRequest } from '../approvals/requests.ts';
import { exportRequest, hex, newTurn } from '../support/otlp.ts';

export const START_MS = Date.now() - 20 * 60_000;
export const SHARED_SESSION = 'session-of-all';
/** One team's tool returns it, and the next passes it on, so it has an origin in another team's turn. */
const HANDED_OVER = 'left at the harbour gate';

/** Every text of a team holds its `mark`. What has no room for one is listed in `ids`. */
export function newTeam(mark: string, agent: string, environment: string, place: number) {
  const [session, user] = [`session-${mark}`, `user-${mark}`];
  const [tool, rule, version] = [`refund_${mark}`, `rule-${mark}`, `version-${mark}`];
  const tries = [session, session, SHARED_SESSION].map((inSession, number) => {
    // One user talks to every team.
    const startMs = START_MS + number * 60_000 + place * 5000;
    const turn = newTurn({ agent, session: inSession, user: number === 0 ? user : 'user-of-all', startMs });
    const checked = (callId: string) => ({
      'gen_ai.tool.call.id': callId,
      'decision.policy.version': version,
      'decision.verdict.category': `category-${mark}`,
    });
    const args = JSON.stringify({ note: HANDED_OVER, why: `torn ${mark}` });
    const chat = turn.chat(100 * (place + 1), 10, {
      'gen_ai.request.model': `model-${mark}`,
      'decision.cost.amount': 1 + place,
      'decision.cost.currency': 'CNY',
    });
    const block = turn.verdict('deny', { tool, rule }, checked('call-1'));
    const allowed = turn.verdict('allow', { tool, rule }, checked('call-2'));
    const run = turn.tool(tool, { args, result: `${mark}: ${HANDED_OVER}` }, { 'gen_ai.tool.call.id': 'call-2' });
    const labels = { 'decision.tag.tenant': mark, 'decision.task.type': `task-${mark}` };
    const root = turn.root(`Please refund ${mark}`, `Done for ${mark}`, labels);
    return { traceId: turn.traceId, block: block.spanId, run: run.spanId, spans: [chat, block, allowed, run, root] };
  });
  const [first, , shared] = tries;
  const resource = { 'service.name': `service-${mark}`, 'deployment.environment.name': environment };
  return {
    ...{ mark, agent, environment, user, tool, rule, version, first, shared, session },
    area: { agents: [agent], environments: [environment] },
    ids: tries.flatMap(({ traceId, spans }) => [traceId, ...spans.map(({ spanId }) => spanId)]),
    requestId: `request-${mark}`,
    source: JSON.stringify({ version, tools: { [tool]: { risk: 'write' } } }),
    export: (spans: object[] = tries.flatMap((each) => each.spans)) => JSON.parse(exportRequest(spans, resource)),
    newTurn: () => newTurn({ agent, session: `late-${mark}-${hex(3)}` }),
    request: (fields = {}) =>
      approvalRequest({
        ...{ agent, environment, tool, rule, policyVersion: version, traceId: first.traceId, sessionId: session },
        ...{ user: 'user-of-all', input: `Please refund ${mark}`, ...fields },
      }),
  };
}

export type Team = ReturnType<typeof newTeam>;

/** What the config says of these teams. Rules and digests that cover every team have the mark `everyone`. */
export function configOf(teams: Team[], hookUrl: string, hasOthers: boolean) {
  const named = (key: (team: Team) => string) =>
    Object.fromEntries(teams.map((team) => [key(team), `Name of ${key(team)}`]));
  const watched = teams.map(({ mark, agent, environment }) => ({ mark, where: { agent, environment } }));
  if (hasOthers) watched.push({ mark: 'everyone', where: {} });
  const [{ where: own }] = watched;
  const shareOfAll = { type: 'rate', where: own, of: {}, at_least: '1%', min_sample: 1, window: '1h' };
  return {
    dashboard: {
      agents: named(({ agent }) => agent),
      tools: named(({ tool }) => tool),
      rules: named(({ rule }) => rule),
    },
    alerts: {
      check_every: '1s',
      approvals: [],
      channels: Object.fromEntries(watched.map(({ mark }) => [`hook-${mark}`, { type: 'slack', url: hookUrl }])),
      digests: watched.map(({ mark, where }) => ({ id: `weekly-${mark}`, tz: 'UTC', where, channels: `hook-${mark}` })),
      rules: [
        ...watched.map(({ mark, where }) => {
          return { id: `busy-${mark}`, type: 'count', where, at_least: 3, window: '1h', channels: `hook-${mark}` };
        }),
        ...(hasOthers ? [{ id: 'share-of-everyone', ...shareOfAll, channels: [] }] : []),
      ],
    },
  };
}

/** Calls a route as an admin with no limit, and gives the answer's JSON. */
type Send = (route: string, body?: unknown) => Promise<Record<string, never>>;

/** Each stores one kind of data, in this order, and gives the ids that the collector made for it. */
export const SEEDS: Record<string, (send: Send, team: Team) => Promise<Record<string, string> | undefined>> = {
  async approvals(send, { requestId, request }) {
    await send(`PUT /api/v1/agent/approvals/${requestId}`, request());
    await send(`PUT /api/v1/agent/reviews/${requestId}-review`, request());
    await send(`PUT /api/v1/agent/approvals/${requestId}-past`, request({ traceId: 'f'.repeat(32) }));
    await send(`POST /api/v1/approvals/${requestId}-past/decision`, { decision: 'reject', comment: requestId });
  },
  async incidents(send, { session, first, mark }) {
    const { id } = await send('POST /api/v1/incidents', { sessionId: session });
    await send(`PUT /api/v1/incidents/${id}/pins/${first.traceId}/${first.block}`, { note: `Noted by ${mark}` });
    return { incident: id };
  },
  async wrongBlocks(send, { first }) {
    await send(`POST /api/v1/turns/${first.traceId}/wrong-blocks`, { stepId: first.block, wrong: true });
  },
  async policyVersions(send, { version, source, agent, environment }) {
    await send('POST /api/v1/agent/policies', {
      version,
      source,
      agent,
      environment,
      loadedAt: new Date().toISOString(),
    });
    const { versions } = await send('GET /api/v1/policies');
    return { version: versions.find((each) => each.version === version).id };
  },
  async managedPolicies(send, { source, agent, environment }) {
    const change = { action: 'enforce', agent, environment, source, baseRevision: 0 };
    return { text: (await send('POST /api/v1/managed-policy', change)).enforced.id };
  },
  async pauses(send, { agent, environment, tool, mark }) {
    return { pause: (await send('POST /api/v1/pauses', { agent, environment, tool, reason: `Stop ${mark}` })).id };
  },
};
