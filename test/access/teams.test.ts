// Walks every route as one team, on a collector that three share. `team-data.ts` seeds them, and `team-requests.ts`
// says how each route is called.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { alertsConfigSchema } from '../../packages/collector/src/features/alerts/config.ts';
import { dashboardConfigSchema } from '../../packages/collector/src/features/dashboard/config.ts';
import { ROLES } from '../../packages/collector/src/host/caller.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { bearer, call, listenOnLoopback, startInProcess } from './harness.ts';
import { configOf, newTeam, SEEDS, SHARED_SESSION, START_MS, type Team } from './team-data.ts';
import { type Asked, type Made, requestsAbout } from './team-requests.ts';

const OURS = newTeam('aardvark', 'billing', 'production', 1);
const OTHERS = [newTeam('zebra', 'agent-zebra', 'production', 0), newTeam('quokka', 'billing', 'env-quokka', 2)];

/** These concern the whole collector, and refuse anyone who is limited. */
const WHOLE = ['GET /metrics', 'GET audit', 'GET erasures', 'GET erasures/:id', 'POST erasures'];
/** What an agent sends for another is refused, and does not pass for missing. */
const isOfAgents = ({ route }: Asked) => / \/(v1\/|api\/v1\/(agent\/|import))/.test(route);
const nameOf = (route: string) => route.replace('/api/v1/', '');

async function startWith(teams: Team[], db: string, hookUrl: string) {
  const { dashboard, alerts } = configOf(teams, hookUrl, teams.length > 1);
  const collector = await startInProcess({
    db,
    dashboard: dashboardConfigSchema.parse(dashboard),
    alerts: alertsConfigSchema.parse(alerts),
  });
  const admin = await collector.token('admin', 'root');
  async function send(route: string, body?: unknown) {
    const answer = await call(collector.url, route, bearer(admin), body);
    expect(answer.status, `${route}: ${answer.text}`).toBeLessThan(300);
    return answer.json();
  }
  const made = new Map<Team, Made>(teams.map((team) => [team, {}]));
  for (const team of teams) await send('POST /v1/traces', team.export());
  await collector.settle();
  for (const team of teams)
    for (const seed of Object.values(SEEDS)) Object.assign(made.get(team), await seed(send, team));
  await vi.waitFor(async () => {
    const { firing } = await send('GET /api/v1/alerts/status');
    const told = firing.filter(({ deliveries }) => deliveries.every(({ status }) => status === 'delivered'));
    expect(told).toHaveLength(alerts.rules.length);
  }, 20_000);

  const tokens = new Map<string, Promise<string>>();
  function tokenOf(role: string, { mark, area }: Team) {
    const name = `${role}-${mark}`;
    if (!tokens.has(name)) tokens.set(name, collector.token(role, name, area));
    return tokens.get(name);
  }

  /** An answer without what differs from one collector, or one moment, to the next. */
  async function ask(token: string, { line, body }: Asked) {
    const { status, text: whole } = await call(collector.url, line, bearer(token), body);
    // An exported replay is the viewer's code around its data.
    const text = /id="navlog-data">(.*?)<\/script>/s.exec(whole)?.[1] ?? whole;
    let plain = text
      .replace(/^\{"done":.*\n/gm, '')
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (at) => (Math.abs(Date.parse(at) - START_MS) < 300_000 ? at : 'TIME'))
      .replace(/"revision":"[0-9a-f]{12}"|"id":\d+(?=,"rule")|sealed\.[\w-]+|"lateMs":\d+|"\d{13}"/g, '');
    for (const [kind, id] of Object.entries(made.get(OURS))) plain = plain.replaceAll(id, kind);
    return { status, text, plain };
  }
  return { ...collector, admin, send, made, tokenOf, ask };
}

describeOnEachDatabase('teams', (newDatabase) => {
  let shared: Awaited<ReturnType<typeof startWith>>;
  /** It holds only our team's data. */
  let alone: typeof shared;
  let routes: string[];
  const about = (team: Team, on = shared) => requestsAbout(routes, team, on.made.get(team));
  const reads = (team: Team, on = shared) => about(team, on).filter(({ changesNothing }) => changesNothing);
  const secretsOf = (team: Team) => [team.mark, ...team.ids, ...Object.values(shared.made.get(team))];

  /** An answer may repeat what its request said. */
  function leaksIn(text: string, { line, body }: Asked) {
    const sent = (line + JSON.stringify(body ?? '')).match(/[\w-]+/g).sort((a, b) => b.length - a.length);
    const secrets = [...OTHERS.flatMap(secretsOf), 'everyone'];
    const said = sent.filter((word) => secrets.some((secret) => word.includes(secret)));
    const rest = said.reduce((left, word) => left.replace(new RegExp(`(?<![\\w-])${word}(?![\\w-])`, 'g'), ''), text);
    return secrets.filter((secret) => rest.includes(secret));
  }

  beforeAll(async () => {
    for (const [name, value] of Object.entries(SHARED_KEY)) vi.stubEnv(name, value);
    const hook = await listenOnLoopback((_request, response) => response.end('ok'));
    const hookUrl = `http://127.0.0.1:${hook.port}`;
    shared = await startWith([OURS, ...OTHERS], await newDatabase(), hookUrl);
    alone = await startWith([OURS], await newDatabase(), hookUrl);
    const { id } = await shared.send('POST /api/v1/incidents', { sessionId: SHARED_SESSION });
    shared.made.get(OTHERS[0]).sharedIncident = id;
    const all = shared.app.routes.filter(({ method }) => method !== 'ALL');
    routes = [...new Set(all.map(({ method, path }) => `${method} ${path}`))];
    return hook.close;
  });
  afterAll(async () => {
    await Promise.all([shared?.stop(), alone?.stop()]);
    vi.unstubAllEnvs();
  });

  test('the walk refuses a route that it cannot call', () => {
    for (const route of ['GET /api/v1/notes/:id', 'POST /api/v1/notes'])
      expect(() => requestsAbout([route], OURS, {})).toThrow(route);
  });

  test("the search finds a team's data in the answers to that team", async () => {
    for (const team of OTHERS) {
      const token = await shared.tokenOf('admin', team);
      const showing = new Set<string>();
      for (const asked of reads(team)) {
        const { status, text } = await shared.ask(token, asked);
        expect(status, `${asked.line}: ${text}`).toBe(WHOLE.includes(nameOf(asked.route)) ? 403 : 200);
        if (leaksIn(text, asked).length > 0) showing.add(nameOf(asked.route).replace(/^GET /, ''));
      }
      expect([...showing]).toEqual(
        expect.arrayContaining([
          ...['sessions', 'sessions/:id', 'sessions/:id/origins', 'sessions/:id/report', 'sessions/:id/replay.html'],
          ...['turns/:traceId', 'turns/:traceId/spans', 'facets', 'display-names', 'dashboard', 'dashboard.csv'],
          ...['wrong-blocks', 'incidents', 'incidents/:id', 'approvals', 'approvals/:id', 'alerts', 'alerts/status'],
          ...['sources', 'policies', 'pauses', 'POST policies/backtest', 'POST policies/suggestion'],
        ]),
      );
    }
  });

  test("a team's own answers show nothing of the others, and are those of a collector that it has to itself", async () => {
    /** These say who asks, or leave out for any limited caller what might be another team's. */
    const UNLIKE_ADMIN = [...WHOLE, 'GET me', 'GET sources'];
    const [inShared, inAlone] = [await shared.tokenOf('admin', OURS), await alone.tokenOf('admin', OURS)];
    const twins = reads(OURS, alone);
    for (const [place, asked] of reads(OURS).entries()) {
      const { status, text, plain } = await shared.ask(inShared, asked);
      expect.soft(leaksIn(text, asked), asked.line).toEqual([]);
      const expected = await alone.ask(
        UNLIKE_ADMIN.includes(nameOf(asked.route)) ? inAlone : alone.admin,
        twins[place],
      );
      expect.soft(`${status} ${plain}`, asked.line).toBe(`${expected.status} ${expected.plain}`);
    }
  });

  test.each(ROLES)(
    "a limited %s finds nothing of another team's, as if it did not exist, and changes nothing",
    async (role) => {
      async function views() {
        await shared.settle();
        const seen = [];
        for (const team of OTHERS)
          for (const asked of reads(team).filter(({ line }) => /^GET (?!.*(html|csv))/.test(line)))
            seen.push([asked.line, (await shared.ask(await shared.tokenOf('admin', team), asked)).plain]);
        return seen;
      }
      const before = await views();
      const [inShared, inAlone] = [await shared.tokenOf(role, OURS), await alone.tokenOf(role, OURS)];
      for (const asked of OTHERS.flatMap((team) => about(team))) {
        const { status, text, plain } = await shared.ask(inShared, asked);
        expect.soft(status, asked.line).toBeLessThan(500);
        expect.soft(leaksIn(text, asked), asked.line).toEqual([]);
        if (isOfAgents(asked)) continue;
        const missing = await alone.ask(inAlone, asked);
        expect.soft(`${status} ${plain}`, asked.line).toBe(`${missing.status} ${missing.plain}`);
      }
      expect(await views()).toEqual(before);
    },
  );

  test('the incident of a shared session is for those who may read all of it', async () => {
    const open = (token: string) =>
      call(shared.url, 'POST /api/v1/incidents', bearer(token), { sessionId: SHARED_SESSION });
    const { sharedIncident } = shared.made.get(OTHERS[0]);
    const ours = await shared.tokenOf('admin', OURS);
    expect(await open(ours)).toMatchObject({
      status: 403,
      text: expect.stringContaining('turns that you may not read'),
    });
    expect((await call(shared.url, `GET /api/v1/incidents/${sharedIncident}`, bearer(ours))).status).toBe(404);
    const wide = await shared.token('viewer', 'wide', { agents: ['billing', 'agent-zebra'] });
    expect((await open(wide)).json().id).toBe(sharedIncident);
  });

  test('the live view names only our sessions', async () => {
    const stop = new AbortController();
    const headers = bearer(await shared.tokenOf('viewer', OURS));
    const { body } = await fetch(`${shared.url}/api/v1/live`, { headers, signal: stop.signal });
    const turns = [...OTHERS, OURS].map((team) => ({ team, ...team.newTurn() }));
    for (const { team, root } of turns) await shared.send('POST /v1/traces', team.export([root()]));
    let events = '';
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      events += text;
      if (events.includes(turns.at(-1).session)) break;
    }
    stop.abort();
    expect(events.match(/late-[\w-]+/g)).toEqual([turns.at(-1).session]);
  });

  test('a team can make each of those writes to its own data', async () => {
    const [team] = OTHERS;
    const token = await shared.tokenOf('admin', team);
    for (const asked of about(team).filter(({ changesNothing }) => !changesNothing)) {
      const { status, text } = await shared.ask(token, asked);
      const expected = WHOLE.includes(nameOf(asked.route)) ? /^403/ : /^20/;
      expect.soft(`${status} ${text}`, asked.line).toMatch(expected);
    }
  });
});
