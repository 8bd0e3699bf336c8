// What a policy file and the collector's config file have in common. It loads no evaluator.
export { dayOf, isTimeZone, startOfDay } from './calendar.ts';
export { durationSchema } from './duration.ts';
export { type Money, moneySchema } from './money.ts';
export { FileError, parseYaml } from './parse-yaml.ts';
