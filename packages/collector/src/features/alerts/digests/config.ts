import { z } from 'zod';
import { DECLARED } from '../../../model/dimensions.ts';
import { channelNamesSchema, filterSchemaOf, idSchema, nameSchema, zoneSchema } from '../rules/config.ts';

/** In the order of ISO 8601, whose first day is 1. */
export const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] as const;

const TIME_EXPECTED = 'Expected a time of day, such as 09:00';

const timeSchema = z
  .string({ error: TIME_EXPECTED })
  .trim()
  .regex(/^([01]?\d|2[0-3])[:：][0-5]\d(:00)?$/, TIME_EXPECTED)
  .transform((time) => {
    const [hour = 0, minute = 0] = time.split(/[:：]/).map(Number);
    return { hour, minute };
  });

export const digestSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  day: z.enum(WEEKDAYS).default('monday'),
  at: timeSchema.prefault('09:00'),
  tz: zoneSchema,
  /** A filter on checks would hide most of the figures. */
  where: filterSchemaOf(DECLARED).prefault({}),
  channels: channelNamesSchema,
});

export type Digest = z.output<typeof digestSchema>;
