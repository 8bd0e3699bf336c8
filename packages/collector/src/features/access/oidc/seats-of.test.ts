import { expect, test } from 'vitest';
import { createRedactor } from '../../../pipeline/redact/redactor.ts';
import { readConfig } from '../../../server/config.ts';
import { accessConfigSchema } from '../config.ts';
import { seatsOf } from './seats-of.ts';

const redactor = createRedactor({ key: Buffer.from('a key for this test'), config: readConfig(undefined).redaction });
const roleOf = (claimSets, rules) => seatsOf(claimSets, rules, redactor)[0]?.role;

const rolesOf = (roles) =>
  accessConfigSchema.parse({ oidc: { issuer: 'https://login.example', client_id: 'navlog', roles } }).oidc.roles;

const roles = rolesOf({
  admin: { emails: 'Kim@corp.example' },
  approver: { groups: ['risk'], claims: { 'realm_access.roles': 'approve', 'https://corp.example/lead': true } },
  publisher: { claims: { 'resource_access.navlog.corp.roles': 'publish' } },
  dashboard: { emails: ['*@corp.example'] },
});
const verified = (email) => ({ email, email_verified: true });

test.each([
  [[{ ...verified('kim@CORP.example'), groups: ['risk'] }], 'admin'],
  [[verified('bo@corp.example'), { groups: 'risk' }], 'approver'],
  [[{ realm_access: { roles: ['approve'] } }], 'approver'],
  [[{ resource_access: { 'navlog.corp': { roles: ['publish'] } } }], 'publisher'],
  [[{ resource_access: { other: { roles: ['publish'] } } }], undefined],
  [[{ 'https://corp.example/lead': true }], 'approver'],
  [[verified('\u212Aim@corp.example')], 'dashboard'],
  [[verified('bo@notcorp.example')], undefined],
  [[verified('bo@corp.example.other.example')], undefined],
  [[{ email: 'kim@corp.example' }, verified('kim@home.example')], undefined],
  [[{ email: 'kim@corp.example', email_verified: 'false' }], undefined],
  [[{ groups: 'risky', realm_access: null }], undefined],
])('%j earns %s', (claimSets, role) => expect(roleOf(claimSets, roles)).toBe(role));

test('with no rule nobody is admitted', () => {
  for (const rules of [undefined, { viewer: {} }])
    expect(roleOf([{ ...verified('kim@corp.example'), groups: ['admin'] }], rolesOf(rules))).toBeUndefined();
});
