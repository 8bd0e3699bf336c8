export interface Server {
  address: string;
  port?: number | undefined;
}

/** Programs that serve open models on the user's own machines. */
const ENGINE = /ollama|vllm|sglang|lm[-_ ]?studio|llama[-_.]?cpp|xinference|local/;
/** Ollama's and LM Studio's. The ports of other engines are as often a proxy's. */
const ENGINE_PORTS = new Set<number | undefined>([11434, 1234]);

/** No vendor is called by a bare address, by a name with no domain, or in a domain that only a private network has. */
const OWN_ADDRESS = /^[^.]+$|^[\d.]+$|:.*:|\.(localhost|local|localdomain|internal|lan|home\.arpa|svc|ts\.net)\.?$/;

/** A path, a quantised file or an Ollama tag. Bedrock's `:0` and a router's `:free` are none. */
const LOCAL_COPY = /^[/.~]|gguf|[-_.:@](i?q\d(_|$)|awq|gptq|mlx|\dbit)|:(latest$|[a-z]?[\d.x]+[bm]\b)/;
/** Open weights that their maker does not sell under this name, or that are small enough for one machine. */
const OPEN_WEIGHTS =
  /gpt-oss|gemma|llama|mixtral|mistral-nemo|deepseek-(r1|coder|v[23])|command-r|[-_][\d.x]+b\b|^(deepseek-ai|zai-org|thudm|minimaxai|mistralai|cohere(labs|forai))\/|-instruct\b/;
/** Open weights that their maker also sells under the same name. */
const ALSO_SOLD = /deepseek-v\d|glm-(4\.[5-9]|[5-9])|kimi-k\d|minimax-m\d|(dev|magi|mini|code)stral|mistral-small/;

export const isEngine = (provider: string): boolean => ENGINE.test(provider);

/** Whether the user runs the model. `maybe` is a name that fits their own copy as well as a proxy to its maker. */
export function selfHosting(model: string, server: Server | undefined): 'yes' | 'maybe' | 'no' {
  if (LOCAL_COPY.test(model) || isEngine(model.slice(0, model.lastIndexOf('/') + 1))) return 'yes';
  if (!server || !OWN_ADDRESS.test(server.address)) return 'no';
  if (ENGINE_PORTS.has(server.port) || OPEN_WEIGHTS.test(model)) return 'yes';
  return ALSO_SOLD.test(model) ? 'maybe' : 'no';
}
