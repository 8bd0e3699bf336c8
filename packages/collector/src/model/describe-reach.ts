import type { Area } from './reach.ts';
import { say, type Wording } from './wording.ts';

function describeArea({ agents, environments }: Area): Wording {
  const english = (kind: string, names: string[] | undefined): string | undefined =>
    names && `${kind}${names.length === 1 ? '' : 's'} ${names.map((name) => `"${name}"`).join(', ')}`;
  const chinese = (kind: string, names: string[] | undefined): string | undefined =>
    names && kind + names.map((name) => `“${name}”`).join('、');
  return say(
    [english('agent', agents), english('environment', environments)].filter(Boolean).join(' in '),
    [chinese('环境', environments), chinese('智能体', agents)].filter(Boolean).join('中的'),
  );
}

/** What follows "limited to", such as: agents "a", "b" in environment "prod". */
export function describeReach(areas: readonly Area[]): Wording {
  const each = areas.map(describeArea);
  return say(each.map(({ en }) => en).join('; '), each.map(({ zh }) => zh).join('；'));
}
