import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readConfig } from './config.ts';

const dir = mkdtempSync(join(tmpdir(), 'navlog-config-'));
afterAll(() => rmSync(dir, { recursive: true }));

function read(text) {
  writeFileSync(join(dir, 'navlog.yaml'), text);
  return readConfig(join(dir, 'navlog.yaml'));
}

const OIDC = 'issuer: "https://login.example.com"';

test.each([
  ['port: "8000"\naccept_new_key: "True"', 'port: 8000\naccept_new_key: true'],
  ['redaction: { kinds: { email: off } }', 'redaction: { kinds: { email: false } }'],
  ['port:\nretention:\npublic_url: ""\nprices:\n  models:\naccess:\n  oidc:\n  trusted_proxies:\nalerts:', '{}'],
  [
    `access: { oidc: { ${OIDC}, client_id: 0042, roles: { admin: { groups: 7, emails: }, viewer: } } }`,
    `access: { oidc: { ${OIDC}, client_id: "0042", roles: { admin: { groups: ["7"] }, viewer: {} } } }`,
  ],
  [
    'alerts: { rules: [{ id: 1, type: count, window: 5m, at_least: "3", name: }] }',
    'alerts: { rules: [{ id: "1", type: count, window: 5m, at_least: 3 }] }',
  ],
])('%j reads like %j', (typed, clean) => {
  expect(read(typed)).toEqual(read(clean));
});

test.each([
  ['port: "80000"', ':1: port: Expected a port from 0 to 65535'],
  ['alerts:\n  approvals:', ':2: alerts.approvals: This is empty'],
  ['alerts: { rules: [{ id: a, type: silence, window: 5m, where: { agent: } }] }', 'where.agent: This is empty'],
  [`access: { oidc: { ${OIDC}, client_id: a, roles: { admin: { claims: { team: } } } } }`, 'claims.team'],
])('%j is refused', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
