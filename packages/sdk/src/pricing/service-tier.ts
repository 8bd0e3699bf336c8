/** Providers' words for their usual service, and for a request that leaves the choice to them. */
const STANDARD = /^(|default|standard(_only)?|auto|on_demand|(traffic_type_)?unspecified)$/;
/** Gemini and Vertex AI put these before a tier's name. */
const PREFIX = /^(service_tier|on_demand)_/;

/** The name under which a tier or a speed is priced, or undefined for the standard one. */
export function tierName(word: string | undefined): string | undefined {
  const name = word?.trim().toLowerCase().replace(PREFIX, '');
  return name === undefined || STANDARD.test(name) ? undefined : name;
}
