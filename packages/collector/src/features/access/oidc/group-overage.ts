// Past 200 groups, Microsoft Entra ID sends an address in place of the `groups` claim. It is never followed: that would
// take permissions on the directory, and send a bearer token to wherever a claim says.
import type { Claims } from './seats-of.ts';

export const OVERAGE_ADVICE =
  'this person is in too many groups, so the provider left out the groups claim and no rule on groups could match. ' +
  'In Microsoft Entra ID, open App registrations > this application > Token configuration, edit the groups claim, and ' +
  'choose only "Groups assigned to the application". Then assign the groups that access.oidc.roles names under ' +
  'Enterprise applications > this application > Users and groups. Or define app roles, and match them with ' +
  '"claims: { roles: VALUE }"';

const pointsElsewhere = ({ _claim_names: names, hasgroups }: Claims): boolean =>
  Object.hasOwn(Object(names), 'groups') || hasgroups === true || hasgroups === 'true';

export const hasGroupOverage = (claimSets: Claims[]): boolean =>
  claimSets.some(pointsElsewhere) && !claimSets.some(({ groups }) => Array.isArray(groups));
