import { expect, test } from 'vitest';
import { returnAddress } from './return-address.ts';

const SITE = 'https://ops.example/navlog';

test('a page of the viewer is returned to', () => {
  expect(returnAddress('/navlog/sessions/a%2Fb?step=1', SITE)).toBe(`${SITE}/sessions/a%2Fb?step=1`);
});

test.each([
  undefined,
  'https://other.example/navlog/x',
  '//other.example/navlog/x',
  '/\\other.example/navlog/x',
  '/\t/other.example',
  'https://ops.example@other.example/navlog/x',
  'javascript:alert(1)',
  'http://[',
  '/navlog/../wiki',
  '/navlog-other/x',
  '/navlog/api/v1/oidc/start',
  `/navlog/${'x'.repeat(3000)}`,
])('address %# leads to the start page', (asked) => expect(returnAddress(asked, SITE)).toBe(`${SITE}/`));
