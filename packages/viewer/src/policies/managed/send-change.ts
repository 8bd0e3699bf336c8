import { parseResponse } from 'hono/client';
import { api } from '../../ui/api.ts';
import type { ManagedPolicy, ManagedRequest } from '../../ui/api-types.ts';
import { candidateOf, changeEdit, editOf } from './edit.ts';

/**
 * Sends a change. The person's edit moves on with it, unless it put in force another text than theirs: they are then
 * told of it as of anyone's.
 */
export async function sendChange(json: ManagedRequest, isOfEdit: boolean): Promise<ManagedPolicy> {
  const policy = await parseResponse(api['managed-policy'].$post({ json }));
  const edit = editOf(policy);
  if (!edit) return policy;
  if (isOfEdit && 'source' in json) candidateOf(policy).edit({ original: json.source });
  if ('cases' in json && json.cases !== undefined)
    changeEdit(policy, { baseCases: json.cases, cases: edit.cases === json.cases ? undefined : edit.cases });
  if (edit.baseRevision !== json.baseRevision) return policy;

  const inForce = policy.enforced ?? policy.inherited;
  if (inForce?.id === edit.baseText?.id) changeEdit(policy, { baseRevision: policy.revision });
  else if (inForce && isOfEdit && json.action === 'enforce')
    changeEdit(policy, {
      baseRevision: policy.revision,
      baseText: { id: inForce.id, source: json.source, hidden: null },
      given: json.source,
    });
  return policy;
}
