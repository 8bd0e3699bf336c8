// Part of `npm run check`. It takes the folder that holds `packages`, which is by default the repository.
import { cruise, type ICruiseResult, type IForbiddenRuleType, type IModule } from 'dependency-cruiser';

const COLLECTOR = '^packages/collector/src';
/** Each may import only those before it. */
const LAYERS = ['model', 'pipeline', 'store', 'host', 'features', 'server', 'cli'];

const UPWARD = 'runs upward';

const RULES: IForbiddenRuleType[] = [
  { name: 'closes a circle of files', from: {}, to: { circular: true } },
  ...LAYERS.slice(0, -1).map((layer, index) => ({
    name: UPWARD,
    from: { path: `${COLLECTOR}/${layer}/` },
    to: { path: `${COLLECTOR}/(${[...LAYERS.slice(index + 1), 'main', 'worker'].join('|')})[/.]` },
  })),
  {
    name: 'lies outside the layers',
    from: {},
    to: { path: `${COLLECTOR}/`, pathNot: `${COLLECTOR}/(${LAYERS.join('/|')}/|paths\\.ts)` },
  },
  {
    name: 'goes round TraceStore',
    from: { path: `${COLLECTOR}/(features|server)/` },
    to: { path: `${COLLECTOR}/store/(sql|format)/` },
  },
  {
    name: 'reaches into another package',
    from: { path: '^packages/([^/]+)/' },
    to: { path: '^packages/', pathNot: '^packages/$1/', dependencyTypes: ['local'] },
  },
];

/**
 * The imports that close a circle of sibling folders, each taken with all that is inside it. The tool's own rule for
 * folders misses a circle that enters through a subfolder.
 */
function folderCircles(modules: IModule[]): string[] {
  const examples = new Map<string, { from: string; to: string; text: string }>();
  for (const { source, dependencies } of modules) {
    // One upward import would put every innocent import on the way back down into a circle.
    for (const { resolved } of dependencies.filter(({ rules }) => !rules?.some(({ name }) => name === UPWARD))) {
      const [from, to] = [source.split('/'), resolved.split('/')];
      const depth = 1 + from.findIndex((part, index) => part !== to[index]);
      if (depth < 2 || depth >= from.length || depth >= to.length) continue;
      const edge = { from: from.slice(0, depth).join('/'), to: to.slice(0, depth).join('/') };
      examples.set(`${edge.from} ${edge.to}`, { ...edge, text: `${source} → ${resolved}` });
    }
  }
  const edges = [...examples.values()];
  const reaches = (start: string, goal: string): boolean => {
    const reached = new Set([start]);
    for (const folder of reached) for (const { from, to } of edges) if (from === folder) reached.add(to);
    return reached.has(goal);
  };
  return edges.filter(({ from, to }) => reaches(to, from)).map(({ text }) => `${text} closes a circle of folders`);
}

process.chdir(process.argv[2] ?? '.');
const { output } = await cruise(['packages'], {
  validate: true,
  ruleSet: { forbidden: RULES },
  includeOnly: '^packages/[^/]+/src/.*\\.tsx?$',
  exclude: '\\.test\\.|node_modules|/dist/',
  tsPreCompilationDeps: true,
});
const { modules, summary } = output as ICruiseResult;
const faults = [
  ...summary.violations.map(({ from, to, rule }) => `${from} → ${to} ${rule.name}`),
  ...folderCircles(modules),
];
for (const fault of faults) console.error(fault);
console.log(`Checked the imports of ${modules.length} files: ${faults.length} faults.`);
if (faults.length > 0 || modules.length === 0) process.exitCode = 1;
