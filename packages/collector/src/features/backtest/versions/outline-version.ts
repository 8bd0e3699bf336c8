import type { Policy } from '@navlog/sdk/policy';
import { parseStored } from '../parse-once.ts';
import type { Outline } from './outline.ts';

function limitsOf(
  { limits = [] }: Pick<Policy['data'], 'limits'>,
  environment: string | null,
): NonNullable<Outline>['limits'] {
  return limits.map(({ id, tool = [], when = null, sum = null, per, window = null, max, outcome }) => ({
    id,
    environment,
    tools: tool,
    when,
    sum,
    per,
    windowMs: window,
    max,
    outcome,
  }));
}

export function outlineVersion(source: string): Outline {
  const policy = parseStored(source);
  if (!policy) return null;
  const { data, distrusts, readsHistory } = policy;
  const tools = Object.entries(data.tools ?? {}).flatMap(([name, { untrusted }]) => (untrusted ? name : []));
  const [documents = false, memories = false] = (['document', 'memory'] as const).map((via) =>
    distrusts({ via, name: undefined }),
  );
  return {
    limits: [
      ...limitsOf(data, null),
      ...Object.entries(data.environments ?? {}).flatMap(([name, own]) => limitsOf(own, name)),
    ],
    untrusted: readsHistory.origins || tools.length > 0 || data.sources ? { tools, documents, memories } : null,
  };
}
