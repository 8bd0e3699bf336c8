import { z } from 'zod';
import { NO_VALUE } from '../../model/dimensions.ts';
import type { Area } from '../../model/reach.ts';
import { redactFields } from '../../pipeline/redact/redact-fields.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';

/** A turn's facts keep no more of a name. */
const MAX_NAME_CHARS = 256;

/** One agent or environment in a limit. Whatever could be meant as several, or as all, is refused. */
export const limitNameSchema = z
  .string()
  .trim()
  .min(1, 'A name must not be blank. For no limit, leave the limit out')
  .max(MAX_NAME_CHARS, `A name has at most ${MAX_NAME_CHARS} characters`)
  .refine((name) => !/\p{Cc}/u.test(name), 'A name must be one line')
  .refine((name) => !/(?<!\\)[,，]/.test(name), 'Give each name by itself. Write a comma within a name as \\,')
  .refine((name) => !name.includes('*') && name !== NO_VALUE, `Give a whole name: * and ${NO_VALUE} mean nothing here`)
  .transform((name) => name.replace(/\\([,，])/g, '$1'));

/** The area by the names that turns store, which redaction may have changed. Undefined when it limits nothing. */
export function storedArea({ agents, environments }: Area, redactor: Redactor): Area | undefined {
  if (!agents && !environments) return undefined;
  const stored = (names: string[], label: string): string[] => [...new Set(redactFields(names, redactor, label))];
  return {
    ...(agents && { agents: stored(agents, 'agent') }),
    ...(environments && { environments: stored(environments, 'environment') }),
  };
}

/** For the audit log. */
export const areaDetails = ({ agents, environments }: Area = {}): Record<string, string> => ({
  ...(agents && { agents: agents.join(', ') }),
  ...(environments && { environments: environments.join(', ') }),
});
