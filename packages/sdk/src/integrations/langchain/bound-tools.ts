import { AsyncLocalStorage } from 'node:async_hooks';
import { safely } from '../../warn.ts';
import { at, definerOf, holderOf, patch } from '../hooking/patch.ts';
import { hookLangChainTools, isLangChainTool } from './tools.ts';

/** The names of real tools, by the provider's own list of them or, where it keeps none, by the model they are bound to. */
const bindings = new WeakMap<object, string[]>();
const graphTools = new AsyncLocalStorage<string[]>();

/** Providers turn tools into plain schemas as they bind them, so this is the last place to tell the two apart. */
export function watchBindings(model: object): void {
  const holder = holderOf(model, 'bindTools');
  if (!holder) return;
  patch<object, [tools: unknown, ...unknown[]], object>(holder, 'bindTools', (bindTools) => {
    return function (...args) {
      const bound = bindTools.apply(this, args);
      safely('bound tools', () => {
        const list = at(bound, 'defaultOptions.tools') ?? at(bound, 'config.tools');
        bindings.set(list ?? at(bound, 'bound') ?? bound, hookTools(args[0]));
      });
      return bound;
    };
  });
}

/** Tools may have been bound before `init`. Those that a `ToolNode` of the graph will run are known all the same. */
export function withToolNodes<T>(nodes: object | undefined, work: () => T): T {
  const toolsOf = (node: unknown): string[] => hookTools(at(node, 'bound.tools'));
  return graphTools.run(safely('a graph', () => Object.values(nodes ?? {}).flatMap(toolsOf)) ?? [], work);
}

/** The tools of a model call that the hook on LangChain's tools will judge. */
export function hookedToolsOf(model: object, tools: object | undefined): string[] {
  const bound = tools ? (bindings.get(tools) ?? hookTools(tools)) : bindings.get(model);
  return [...(bound ?? []), ...(graphTools.getStore() ?? [])];
}

/** Hooks each tool's class as it names the tool, since in a bundle nothing else may have. */
function hookTools(given: unknown): string[] {
  const tools = Array.isArray(given) ? given.filter(isLangChainTool) : [];
  for (const tool of tools) hookLangChainTools(definerOf(tool, 'call'));
  return tools.map(({ name }) => name);
}
