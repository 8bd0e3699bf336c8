import { expect, test } from 'vitest';
import { maskFields } from '../guard/mask-fields.ts';
import { maskData } from './mask-data.ts';

const mask = (text: string) => maskData(text, (data) => maskFields(data, ['phone', 'address', '电话']));

test.each([
  ["{'order': 'A1', 'phone': '138', 'paid': True}", "{'order': 'A1', 'phone': '[masked]', 'paid': True}"],
  ["[{'Phone': 138}, {'phone': None}]", "[{'Phone': '[masked]'}, {'phone': '[masked]'}]"],
  [`{'address': {'street': "St John's, 1)", 'at': (1, 2)}, 'n': 1}`, "{'address': '[masked]', 'n': 1}"],
  [
    "{'at': datetime.date(2027, 1, 2), 'phone': Decimal('1')}",
    "{'at': datetime.date(2027, 1, 2), 'phone': '[masked]'}",
  ],
  ["{'note': 'a \\' (b', '电话': '138'}", "{'note': 'a \\' (b', '电话': '[masked]'}"],
  ["Order(phone='138', user=User(address='x=1, y=2'))", "Order(phone='[masked]', user=User(address='[masked]'))"],
  ["order='A1' phone='138' address=Place(city='Oslo')", "order='A1' phone='[masked]' address='[masked]'"],
  ["Order[name=O'Brien, address=1 Main St, Oslo, paid=true]", "Order[name=O'Brien, address='[masked]', paid=true]"],
  ['{"score": NaN, "\\u7535\\u8bdd": "138"}', '{"score": NaN, "\\u7535\\u8bdd": "[masked]"}'],
  ['{"phone": "1"}\n{"phone": "2"}', '{"phone": "[masked]"}\n{"phone": "[masked]"}'],
  [`Here's the "order: {"phone": "138"}.`, `Here's the "order: {"phone": "[masked]"}.`],
  ['{"order": "A1", "phone": "1380', '{"order": "A1", "phone": "[masked]"'],
])('masks the fields of %s', (printed, masked) => {
  expect(mask(printed)).toBe(masked);
  expect(mask(masked)).toBe(masked);
});

test.each([
  'Call the phone: 138 (or write).',
  "{'note': \"'phone': 1\", 'kind': 'phone', 'telephone': 2, 'constructor': 3, '__proto__': 4}",
  "(' ".repeat(100_000),
])('leaves other text as it is (%#)', (text) => {
  expect(mask(text)).toBe(text);
});
