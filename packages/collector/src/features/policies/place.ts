import { z } from 'zod';
import { refuseBeyond } from '../../host/own-reach.ts';
import { isWithin, type Owner, type Reach } from '../../model/reach.ts';
import { UserError } from '../../model/user-error.ts';
import { say, worded } from '../../model/wording.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';

const NOT_A_NAME = worded(say('must be a name of up to 200 characters', '应为不超过 200 个字符的名称'));

export const nameSchema = z
  .string()
  .trim()
  .refine((name) => /^[^\p{Cc}\p{Cs}]{1,200}$/u.test(name), NOT_A_NAME);

/** An agent in an environment. Null stands for every one. */
export type Place = Owner;

/** In a policy or a pause, '' stands for every one. In a follower it is an environment with no name. */
export interface PlaceColumns {
  agent: string;
  environment: string;
}

export const columnsOf = ({ agent, environment }: Place): PlaceColumns => ({
  agent: agent ?? '',
  environment: environment ?? '',
});

export const placeOf = ({ agent, environment }: PlaceColumns): Place => ({
  agent: agent || null,
  environment: environment || null,
});

/** Whether it governs anything in reach. What holds for every environment is shown to those who have one of them. */
export function touches(reach: Reach, { agent, environment }: Place): boolean {
  const meets = (names: string[] | undefined, name: string | null): boolean =>
    !names || name === null || names.includes(name);
  return reach?.some((area) => meets(area.agents, agent) && meets(area.environments, environment)) ?? true;
}

/** To change something, all that it governs must be in reach. */
export function requireWhole(reach: Reach, place: Place): void {
  if (isWithin(reach, place)) return;
  const { agent, environment } = place;
  refuseBeyond(
    reach,
    say(
      `A change for ${agent ?? 'every agent'} in ${environment ?? 'every environment'}`,
      `对${environment === null ? '所有环境' : `环境“${environment}”`}中${agent === null ? '所有智能体' : `智能体“${agent}”`}的更改`,
    ),
  );
}

/** Guards are matched by their exact names, and the audit log keeps those for good. */
export function requirePlainNames(redactor: Redactor, ...names: (string | null)[]): void {
  if (names.every((name) => name === null || redactor.text(name) === name)) return;
  throw new UserError(
    say(
      'The name of the agent, environment or tool looks like sensitive data, so it cannot be stored. Give it another.',
      '智能体、环境或工具的名称看起来是敏感数据，无法保存。请换一个名称。',
    ),
  );
}
