import { expect, test } from 'vitest';
import { redactionConfigSchema } from '../config.ts';
import { type Hit, Marking } from '../marking.ts';
import { TextRedactor } from '../text/text-redactor.ts';
import { Fields } from './fields.ts';

const config = redactionConfigSchema.parse({});
const redactor = new TextRedactor(new Fields(config), new Marking(Buffer.from('key'), config), config);

test.each([
  ['{"name":{"first_name":"Mia","last_name":"Li"},"dob":"1990-04-05"}', ['Mia', 'Li', '1990-04-05']],
  ['{"name":{"first":"Mia","last":"Li"}}', ['Mia', 'Li']],
  ['{"passengers":[{"first_name":"Mia"},{"name":"Omar Davis"},"王小明"]}', ['Mia', 'Omar Davis', '王小明']],
  ['{"phone":"212-555-0134","note":"or 212-555-0199"}', ['212-555-0134']],
  ["User(first_name='Mia')", ['Mia']],
  ['name,email\nMia Li,mia@shop.example', ['Mia Li']],
  ['**Passenger Name**: Mia Li\n收件人：王小明', ['Mia Li', '王小明']],
  ['**Passengers**: Please give their names', []],
  ['my name is Mia Li and my password is hunter22', []],
])('in %s a key gives away %j', (text, values) => {
  const hits: Hit[] = [];
  redactor.redact(text, undefined, hits);
  expect(hits.filter(({ keyed }) => keyed).map(({ value }) => value)).toEqual(values);
});
