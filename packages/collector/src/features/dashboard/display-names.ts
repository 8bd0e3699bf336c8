import type { Dashboard } from './api.ts';
import type { DashboardConfig } from './config.ts';

const SECTIONS = {
  rule: 'rules',
  category: 'categories',
  tool: 'tools',
  agent: 'agents',
  taskType: 'task_types',
} as const;

/** A name given in one language serves for both. */
export function displayNamesOf(config: DashboardConfig): Dashboard['names'] {
  return (Object.keys(SECTIONS) as (keyof typeof SECTIONS)[]).flatMap((label) =>
    Object.entries(config[SECTIONS[label]]).map(([value, name]) => {
      const { en, zh } = typeof name === 'string' ? { en: name, zh: name } : name;
      return { label, value, en: en ?? zh ?? value, zh: zh ?? en ?? value };
    }),
  );
}
