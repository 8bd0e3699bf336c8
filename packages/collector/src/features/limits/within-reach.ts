import type { Reservation, ShareClaim } from '@navlog/sdk/protocol';
import { z } from 'zod';
import type { Host } from '../../host/host.ts';
import { idsWithin, refuseBeyond } from '../../host/own-reach.ts';
import { isWithin, overlapOf } from '../../model/reach.ts';
import { say } from '../../model/wording.ts';

/** As the guard writes it: the environment, the limit's id, whether it sums, its `per` and the holder. */
const accountSchema = z.tuple([z.string(), z.string(), z.boolean(), z.string(), z.string()]);

function partsOf(account: string): z.infer<typeof accountSchema> | undefined {
  try {
    return accountSchema.parse(JSON.parse(account));
  } catch {
    return undefined;
  }
}

/**
 * A total per user or session belongs to every agent of its environment that has the limit: a total for each team would
 * let the user have the maximum several times over. One per agent is that agent's alone, so a name beyond the caller's
 * reach, as a sub-agent has, gets a total of the team's own.
 */
function claimWithin(host: Host, claim: ShareClaim): ShareClaim {
  const { reach, redactor } = host;
  const [named, , , per, holder] =
    partsOf(claim.account) ?? refuseBeyond(reach, say('An account that names no environment', '未注明环境的限额账户'));
  const environment = redactor.text(named);
  if (overlapOf(reach, [{ environments: [environment] }])?.every(({ environments }) => environments?.length === 0))
    refuseBeyond(reach, say(`A limit in the environment "${environment}"`, `环境“${environment}”中的限额`));
  const isOwn = per !== 'agent' || isWithin(reach, { agent: redactor.text(holder), environment: environment || null });
  return isOwn ? claim : { ...claim, account: idsWithin(host)(claim.account) };
}

/** A reservation as a limited caller may make it. Its calls get ids that no other team can repeat or give back. */
export function reservationWithin(host: Host, request: Reservation): Reservation {
  if (!host.reach) return request;
  const inTeam = idsWithin(host);
  const calls = request.calls.map(({ id, claims }) => ({
    id: inTeam(id),
    claims: claims.map((claim) => claimWithin(host, claim)),
  }));
  return { ...request, calls, release: request.release.map(inTeam) };
}
