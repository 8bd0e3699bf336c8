import type { Policy } from '@navlog/sdk/policy';

type Data = Partial<Policy['data']>;
type Setting = [key: string, json: string];

function leavesOf(value: unknown, key: string): Setting[] {
  if (value === undefined) return [];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[key, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([name, part]) => leavesOf(part, key ? `${key}.${name}` : name));
}

/** What a guard acts on, and the judging of one call does not. */
function unreplayed({ tools = {}, environments = {}, exchange_rates, timezone, ...top }: Data): Map<string, string> {
  const layers = Object.entries(environments);
  // The zone says when a day's budget begins. What it does to grants is replayed.
  const hasDays = [top, ...Object.values(environments)].some(({ budgets }) => budgets?.day?.cost);
  const rates = Object.entries(exchange_rates ?? {}).map(
    ([code, rate]): Setting => [`exchange_rates.${code}`, JSON.stringify(rate)],
  );
  return new Map([
    ...leavesOf({ mode: top.mode ?? 'enforce', budgets: top.budgets, approvals: top.approvals }, ''),
    ...leavesOf(hasDays && timezone !== 'UTC' ? timezone : undefined, 'timezone'),
    ...rates,
    ...Object.entries(tools).flatMap(([name, { mask, timeout, value }]) =>
      leavesOf({ mask, timeout, value }, `tools.${name}`),
    ),
    ...layers.flatMap(([name, { mode, budgets, approvals }]) =>
      leavesOf({ mode, budgets, approvals }, `environments.${name}`),
    ),
  ]);
}

/** The keys that a candidate adds, changes or drops, and whose effect a back-test cannot show. */
export function untestedEdits(earlier: Policy | undefined, candidate: Policy): string[] {
  const [before, after] = [unreplayed(earlier?.data ?? {}), unreplayed(candidate.data)];
  return [...new Set([...after.keys(), ...before.keys()])].filter((key) => before.get(key) !== after.get(key));
}
