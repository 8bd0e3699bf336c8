import { calcPrice, findProvider, type ModelInfo, type Provider } from '@pydantic/genai-prices';
import { isEngine, type Server, selfHosting } from './self-hosted.ts';

export interface Listing {
  provider: Provider;
  model: ModelInfo;
  /** The call may have gone to the user's own copy of the model. */
  doubtful?: boolean;
}

/** The list's ids for providers that OpenTelemetry and client libraries spell otherwise. */
const PROVIDER_IDS = new Map([
  ['az', 'azure'],
  ['azure_openai', 'azure'],
  ['azure-openai', 'azure'],
  ['gcp', 'google'],
  ['x_ai', 'x-ai'],
  ['togetherai', 'together'],
  ['together_ai', 'together'],
  ['fireworks_ai', 'fireworks'],
  ['zhipu', 'zhipuai'],
]);

/** Their clients and their names also stand for own copies of their models. Any other provider is paid for hosting. */
const MAKERS = /^(openai|anthropic|google|meta|x-ai|deepseek|mistral|cohere|moonshotai|minimax|zhipuai|zai)$/;

/** The list does not tell the makers of these from their names, and frameworks report embeddings with no provider. */
const EMBEDDING_MAKERS = [
  [/^text-embedding-(3-|ada-)/, 'openai'],
  [/^embed-/, 'cohere'],
  [/^amazon\.titan-embed/, 'aws'],
] as const;

const idOf = (name: string): string => PROVIDER_IDS.get(name) ?? name;

function lookUp(model: string, providerId?: string): Listing | undefined {
  const found = calcPrice({}, model, providerId ? { providerId } : {});
  return found ? { provider: found.provider, model: found.model } : undefined;
}

function atMaker(model: string): Listing | undefined {
  return lookUp(model, EMBEDDING_MAKERS.find(([name]) => name.test(model))?.[1]);
}

function atHostingVendor(model: string, name: string): Listing | undefined {
  const listing = lookUp(model, idOf(name));
  return listing && !MAKERS.test(listing.provider.id) ? listing : undefined;
}

/** A model's entry in the built-in list: that of whoever served it, or else its maker's. All names are in lower case. */
export function findListing(provider: string, model: string, server: Server | undefined): Listing | undefined {
  if (isEngine(provider)) return undefined;
  const [vendor = ''] = provider.split('.');
  const [prefix = '', ...routed] = model.split('/');
  const host = server && findProvider({ providerApiUrl: `https://${server.address}/` });
  const served =
    (host && lookUp(model, host.id)) ?? atHostingVendor(model, vendor) ?? atHostingVendor(routed.join('/'), prefix);
  if (served) return served;

  const own = selfHosting(model, server);
  if (own === 'yes') return undefined;
  // Many vendors are called through OpenAI's client, or a gateway, so the model's name says more than the provider's.
  const listing = lookUp(model, idOf(vendor)) ?? atMaker(model) ?? atMaker(routed.at(-1) ?? '');
  return listing && { ...listing, doubtful: own === 'maybe' };
}
