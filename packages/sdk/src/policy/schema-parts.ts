import { z } from 'zod';

export const name = z.string().min(1).max(200);
export const expression = z.string().trim().min(1).max(4000);
export const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.union([item.transform((one) => [one]), z.array(item).min(1)], { error: 'Expected one value or a list of them' });
export const wording = z.union([z.string().min(1), z.strictObject({ en: z.string().min(1), zh: z.string().min(1) })], {
  error: 'Expected text, or { en, zh }',
});
