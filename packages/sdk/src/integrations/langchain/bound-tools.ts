import { AsyncLocalStorage } from 'node:async_hooks';
import { currentFrame } from '../../record/turns/frame.ts';
import { at, definerOf, holderOf, patch } from '../../support/patch.ts';
import { safely } from '../../warn.ts';
import { hookLangChainTools, isLangChainTool } from './tools.ts';

export interface CallOptions {
  tools?: object;
  ls_structured_output_format?: { kwargs?: { method?: string } };
}

interface Binding {
  /** The real tools, as opposed to plain schemas. */
  hooked: string[];
  /** The schemas that only carry structured output. */
  outputs: string[];
}

/** By the provider's own list of the tools or, where it keeps none, by the model that they are bound to. */
const bindings = new WeakMap<object, Binding>();
const graphTools = new AsyncLocalStorage<string[]>();
let isStructuring = false;

/** Providers turn tools into plain schemas as they bind them, so this is the last place to tell the two apart. */
export function watchBindings(model: object): void {
  const holder = holderOf(model, 'bindTools');
  if (!holder) return;
  patch<object, [tools: unknown, ...unknown[]], object>(holder, 'bindTools', (bindTools) => {
    return function (...args) {
      const bound = bindTools.apply(this, args);
      safely('bound tools', () => {
        const list = at(bound, 'defaultOptions.tools') ?? at(bound, 'config.tools');
        const binding = { hooked: hookTools(args[0]), outputs: outputsAmong(args[0], isStructuring) };
        bindings.set(list ?? at(bound, 'bound') ?? bound, binding);
      });
      return bound;
    };
  });
  patch<object, unknown[], unknown>(holderOf(model, 'withStructuredOutput'), 'withStructuredOutput', (structure) => {
    return function (...args) {
      isStructuring = true;
      try {
        return structure.apply(this, args);
      } finally {
        isStructuring = false;
      }
    };
  });
}

/** Tools may have been bound before `init`. Those that a `ToolNode` of the graph will run are known all the same. */
export function withToolNodes<T>(nodes: object | undefined, work: () => T): T {
  const toolsOf = (node: unknown): string[] => hookTools(at(node, 'bound.tools'));
  return graphTools.run(safely('a graph', () => Object.values(nodes ?? {}).flatMap(toolsOf)) ?? [], work);
}

/** What the tools of a model call are. The hook on LangChain's tools will judge those that are `hooked`. */
export function bindingOf(model: object, { tools, ls_structured_output_format: format }: CallOptions): Binding {
  const isStructured = /^function_?calling$/i.test(format?.kwargs?.method ?? '');
  const bound = bindings.get(tools ?? model) ?? {
    hooked: hookTools(tools),
    outputs: outputsAmong(tools, isStructured),
  };
  const hooked = [...bound.hooked, ...(graphTools.getStore() ?? [])];
  return { hooked, outputs: bound.outputs.filter((name) => !hooked.includes(name)) };
}

/** `createAgent` binds its `responseFormat` as a plain schema, under the schema's title or a name that it numbers. */
function outputsAmong(tools: unknown, isStructured: boolean): string[] {
  const isAgents = currentFrame().node === 'model_request';
  return (Array.isArray(tools) ? tools : []).flatMap((tool) => {
    const { name, parameters, input_schema: schema = parameters } = tool.function ?? tool;
    const isOutput = isStructured || (isAgents && (/^extract-\d+$/.test(name) || name === schema?.title));
    return isOutput && name ? [name] : [];
  });
}

/** Hooks each tool's class as it names the tool, since in a bundle nothing else may have. */
function hookTools(given: unknown): string[] {
  const tools = Array.isArray(given) ? given.filter(isLangChainTool) : [];
  for (const tool of tools) hookLangChainTools(definerOf(tool, 'call'));
  return tools.map(({ name }) => name);
}
