// How the walk in `teams.test.ts` calls each route about one team's data. A new route needs an entry here if it has a
// new kind of id in its path, needs a query, or takes a body. The walk fails until it has one.
import { DIGEST } from '../approvals/requests.ts';
import { SHARED_SESSION, START_MS, type Team } from './team-data.ts';

/** The ids that the seeds gave. */
export type Made = Record<string, string>;

export interface Asked {
  route: string;
  /** The method and the whole path. */
  line: string;
  body: unknown;
  changesNothing: boolean;
}

/** By the part of a path that they fill. */
const pathsOf = ({ session, first, shared, requestId }: Team, made: Made): Record<string, string[]> => ({
  'sessions/:id': [`sessions/${session}`, `sessions/${SHARED_SESSION}`],
  'turns/:traceId/steps/:stepId': [first, shared].map(({ traceId, run }) => `turns/${traceId}/steps/${run}`),
  'turns/:traceId': [`turns/${first.traceId}`, `turns/${shared.traceId}`],
  'incidents/:id/pins/:traceId/:stepId': [`incidents/${made.incident}/pins/${first.traceId}/${first.block}`],
  'incidents/:id': [`incidents/${made.incident}`],
  'approvals/:id': [`approvals/${requestId}`],
  'reviews/:id': [`reviews/${requestId}-review`],
  'erasures/:id': ['erasures/any'],
  'policies/:id': [`policies/${made.version}`],
  'texts/:id': [`texts/${made.text}`],
  'pauses/:id': [`pauses/${made.pause}`],
});

const PERIOD = `from=${new Date(START_MS - 3_600_000).toISOString()}&to=${new Date(START_MS + 600_000).toISOString()}`;

function queriesOf({ mark, agent, environment, user, session, rule }: Team): Record<string, string[]> {
  const filters = ['', `agent=${agent}&environment=${environment}`, `rule=${rule}`, `tag=tenant:${mark}`];
  const inPeriod = filters.map((filter) => `${PERIOD}&${filter}`);
  return {
    sessions: [...filters, `q=${mark}`, 'q=refund', `user=${user}`, 'sort=cost', 'sort=duration'],
    'session-count': [...filters, PERIOD],
    'search-echo': ['q=refund'],
    stats: ['', PERIOD],
    dashboard: inPeriod,
    'dashboard.csv': inPeriod,
    'wrong-blocks': filters,
    incidents: ['', `q=${mark}`, `session=${session}`, `session=${SHARED_SESSION}`],
    approvals: ['view=waiting', 'view=reviews', 'view=history'],
    'turns/:traceId': ['', 'messages=true'],
    'managed-policy': [`agent=${agent}&environment=${environment}`],
    pauses: ['', 'lifted=true'],
  };
}

const CANDIDATE = { version: 'candidate', risk: { write: 'deny' } };
const WITH_LIMIT = { version: 'candidate', limits: [{ id: 'few', per: 'session', max: 0 }] };

/** The bodies of routes that store nothing. */
function questionsOf({ session, first, shared, user }: Team, made: Made): Record<string, unknown[]> {
  const calls = [{ traceId: first.traceId, stepId: first.block }];
  const sources = [CANDIDATE, WITH_LIMIT].map((policy) => JSON.stringify(policy));
  return {
    'POST policies/backtest': sources.flatMap((source) => [
      { source, session, calls },
      { source, session: SHARED_SESSION, baseline: made.version },
    ]),
    'POST policies/suggestion': [{}],
    'POST policies/case': [first, shared].map(({ traceId, block }) => ({ traceId, stepId: block, expect: 'deny' })),
    'POST address-value': [{ name: 'user', value: user }],
    'POST managed-policy/check': [{ source: sources[1] }],
  };
}

/** The bodies of the others, in an order in which the team itself could send them all. */
function writesOf(team: Team): Record<string, unknown[]> {
  const { mark, agent, environment, session, first, source, version, request } = team;
  const place = { agent, environment };
  const account = JSON.stringify([environment, 'daily', false, 'agent', agent]);
  const claim = { account, per: 'agent', holder: agent, amount: '1', max: '9', windowMs: 60_000 };
  const lists = { left: [], used: [], heard: [], ending: [], claims: [] };
  const follower = { followerId: `follower-${mark}`, kind: 'sdk', tag: null, trialVersion: null, problem: null };
  const added = team.export([{ ...first.spans[0], spanId: 'ab'.repeat(8) }]);
  return {
    'POST /v1/traces': [added, team.export([team.newTurn().root()])],
    'POST /v1/logs': [{}],
    'POST /v1/metrics': [{}],
    'POST import': [added],
    'POST erasures': [{ session }],
    'POST incidents': [{ sessionId: session }],
    'PATCH incidents/:id': [{ summary: 'Rewritten' }],
    'PUT incidents/:id/pins/:traceId/:stepId': [{ note: 'Rewritten' }],
    'DELETE incidents/:id/pins/:traceId/:stepId': [undefined],
    'DELETE incidents/:id': [undefined],
    'POST turns/:traceId/wrong-blocks': [{ stepId: first.block, wrong: false }],
    'PUT agent/approvals/:id': [request()],
    'PUT agent/reviews/:id': [request()],
    'POST approvals/:id/decision': [{ decision: 'approve' }],
    'POST agent/approvals/:id/consume': [{ digest: DIGEST, consumerId: 'consumer-1' }],
    'POST agent/approvals/:id/withdraw': [{}],
    'POST agent/spend': [
      { reporterId: 'reporter-1', entries: [{ scope: 'day', key: `day-of-${mark}`, spent: { CNY: 1 } }] },
    ],
    'POST agent/reservations': [{ calls: [{ id: `call-of-${mark}`, claims: [claim] }] }],
    'POST agent/releases': [{ ids: [`call-of-${mark}`] }],
    'POST agent/bookmarks': [{ gateway: `gateway-${mark}`, group: JSON.stringify([agent, environment]), ...lists }],
    'POST agent/policies': [{ version: `${version}-2`, source, ...place, loadedAt: new Date().toISOString() }],
    'POST agent/managed-policy': [{ ...follower, ...place, version }],
    'POST managed-policy': [{ action: 'trial', ...place, source: JSON.stringify(WITH_LIMIT), baseRevision: 1 }],
    'POST pauses': [{ ...place, reason: 'Stop all' }],
    'DELETE pauses/:id': [undefined],
  };
}

/** They read no team's data: the viewer's files, and signing in and out. */
const UNCONCERNED = /^\w+ (\/(\*|assets|:file|healthz|$)|\/api\/v1\/(sign-in|sign-out|oidc|openapi))/;

/** Every request of the walk: first those that change nothing. It throws for a route that it cannot call. */
export function requestsAbout(routes: string[], team: Team, made: Made): Asked[] {
  const [paths, queries] = [pathsOf(team, made), queriesOf(team)];
  const [questions, writes] = [questionsOf(team, made), writesOf(team)];
  const nameOf = (route: string): string => route.replace('/api/v1/', '');
  const order = Object.keys(writes);
  return routes
    .filter((route) => !UNCONCERNED.test(route))
    .sort((a, b) => order.indexOf(nameOf(a)) - order.indexOf(nameOf(b)))
    .flatMap((route) => {
      const name = nameOf(route);
      const isGet = route.startsWith('GET ');
      const part = Object.keys(paths).find((each) => route.includes(each));
      const lines = part ? paths[part].map((filled) => route.replace(part, filled)) : [route];
      const bodies = isGet ? [undefined] : (questions[name] ?? writes[name]);
      if (!bodies || lines[0].includes('/:')) throw new Error(`Say in team-requests.ts how to call ${route}`);
      const suffixes = (isGet && queries[name.slice(4)]) || [''];
      return lines.slice(0, name in writes ? 1 : undefined).flatMap((line) =>
        suffixes.flatMap((query) =>
          bodies.map((body) => ({
            route,
            line: query ? `${line}?${query}` : line,
            body,
            changesNothing: !writes[name],
          })),
        ),
      );
    });
}
