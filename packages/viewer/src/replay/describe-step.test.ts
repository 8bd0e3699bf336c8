import { expect, test } from 'vitest';
import { describeStep } from './describe-step.ts';

test.each([
  ['{"order": "A1", "amount": 80, "to": "[phone:abcdefghij]"}', 'order: A1, amount: 80, to: [phone:abcdefghij]'],
  ['{"note":"x, amount: 5","n":"5"}', 'note: "x, amount: 5", n: "5"'],
  ['{"to":"bob\u3164"}', 'to: bob‹U+3164›'],
  ['{"note":"cut in the mid', 'note: cut in the mid'],
])('a glance at %s cannot mislead', (json, subject) =>
  expect(describeStep({ kind: 'tool', name: 'pay\u200b', arguments: json })).toEqual({ title: 'pay‹U+200B›', subject }),
);
