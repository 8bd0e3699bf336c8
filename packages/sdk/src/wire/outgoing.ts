import type { RequestLine, Route } from '../protocols/routes.ts';

/** A request on a model's route, as any transport hands it over. */
export interface Outgoing extends RequestLine {
  route: Route;
  url: URL;
  body: string;
  signal: AbortSignal | null | undefined;
  /** The transport has one connection for this request, and so cannot send it again. */
  sendsOnce?: boolean;
  /** Sends the request on, with another body if one is given. The reply's body comes uncompressed. */
  send(body?: string): Promise<Response>;
}

const CREDENTIALS = ['authorization', 'x-api-key', 'api-key', 'x-goog-api-key'];

export function credentialsOf({ header, url }: Outgoing): string[] {
  const given = [...CREDENTIALS.map((name) => header(name)?.split(' ').at(-1)), url.searchParams.get('key')];
  return given.flatMap((credential) => credential || []);
}
