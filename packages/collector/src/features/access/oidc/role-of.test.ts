import { expect, test } from 'vitest';
import { accessConfigSchema } from '../config.ts';
import { roleOf } from './role-of.ts';

const rolesOf = (roles) =>
  accessConfigSchema.parse({ oidc: { issuer: 'https://login.example', client_id: 'navlog', roles } }).oidc.roles;

const roles = rolesOf({
  admin: { emails: 'Kim@corp.example' },
  approver: { groups: ['risk'], claims: { 'realm_access.roles': 'approve', 'https://corp.example/lead': true } },
  dashboard: { emails: ['*@corp.example'] },
});
const verified = (email) => ({ email, email_verified: true });

test.each([
  [[{ ...verified('kim@CORP.example'), groups: ['risk'] }], 'admin'],
  [[verified('bo@corp.example'), { groups: 'risk' }], 'approver'],
  [[{ realm_access: { roles: ['approve'] } }], 'approver'],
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
