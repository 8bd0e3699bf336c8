import { expect, test } from 'vitest';
import { parseTag } from './parse-tag.ts';

test.for([
  ['tenant:acme', 'tenant:acme'],
  [' tenant = acme ', 'tenant:acme'],
  ['渠道：小程序', '渠道:小程序'],
  ['page:https://shop.test/?a = 1', 'page:https://shop.test/?a = 1'],
  ['acme', undefined],
  [':acme', undefined],
  ['tenant:', undefined],
  ['two words:acme', undefined],
  [`${'k'.repeat(65)}:acme`, undefined],
])('reads %j as %j', ([typed, tag]) => {
  expect(parseTag(typed)).toBe(tag);
});
