/** In order of trust. */
export const ORIGIN_KINDS = ['user', 'system', 'tool', 'none', 'common'] as const;
export type OriginKind = (typeof ORIGIN_KINDS)[number];

/** What the user wrote, or what the application put in a prompt. */
export interface PromptSource<Place = unknown> {
  from: 'user' | 'system';
  /** Text under the user's role that is not known to be the turn's input, so the application may have composed it. */
  composed?: boolean | undefined;
  place: Place;
}

/** What a tool returned, or a retrieved document or a memory, which count as that. */
export interface ToolSource<Place = unknown> {
  from: 'tool';
  via: 'result' | 'document' | 'memory';
  /** Of the tool, the store of documents or the memory's key. */
  name: string | undefined;
  /** Anyone may have written it. */
  untrusted: boolean;
  place: Place;
}

export type Source<Place = unknown> = PromptSource<Place> | ToolSource<Place>;

export interface Origin<Place = unknown> {
  from: OriginKind;
  /** The first text of that kind that held the value. Among tools, a trusted one goes before any other. */
  source?: Source<Place> | undefined;
  /** Its only origins are untrusted. */
  untrusted: boolean;
}

export type Distrust<Place = unknown> = (source: ToolSource<Place>) => boolean;
