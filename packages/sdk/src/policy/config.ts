// What a policy file and the collector's config file have in common. It loads no evaluator.
export { dayOf, isTimeZone, startOfDay } from './calendar.ts';
export { durationSchema } from './duration.ts';
export { FileError } from './file-error.ts';
export { type Money, moneySchema } from './money.ts';
export { parseYaml } from './parse-yaml.ts';
export { readingsOfDate } from './written-date.ts';
