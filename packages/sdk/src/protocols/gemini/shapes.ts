export interface PartialArgument {
  jsonPath?: string;
  stringValue?: string;
  numberValue?: number;
  boolValue?: boolean;
}

export interface FunctionCall {
  id?: string;
  name?: string;
  args?: Record<string, unknown>;
  /** Vertex can stream a call's arguments, one value at a time. */
  partialArgs?: PartialArgument[];
}

export interface GeminiPart {
  text?: string;
  thought?: boolean;
  functionCall?: FunctionCall;
  functionResponse?: { id?: string; name?: string; response?: unknown };
  inlineData?: { mimeType?: string };
  executableCode?: unknown;
  codeExecutionResult?: { outcome?: string; output?: string };
}

export interface Content {
  role?: string;
  parts?: GeminiPart[];
}

export interface Declaration {
  name?: string;
  description?: string;
  parameters?: unknown;
  parametersJsonSchema?: unknown;
}

export interface Body {
  contents?: Content[];
  systemInstruction?: Content;
  tools?: Array<{ functionDeclarations?: Declaration[] }> | undefined;
  toolConfig?: { functionCallingConfig?: { mode?: string; allowedFunctionNames?: string[] } };
  generationConfig?: Partial<
    Record<
      'temperature' | 'topP' | 'topK' | 'maxOutputTokens' | 'seed' | 'frequencyPenalty' | 'presencePenalty',
      number
    >
  >;
}

export interface Candidate {
  index?: number | undefined;
  content?: Content;
  finishReason?: string;
  groundingMetadata?: { webSearchQueries?: string[]; groundingChunks?: unknown };
  urlContextMetadata?: { urlMetadata?: Array<{ retrievedUrl?: string }> };
}

/** A whole reply, or one event of a stream. */
export interface Reply {
  responseId?: string;
  modelVersion?: string;
  candidates?: Candidate[] | undefined;
  promptFeedback?: { blockReason?: string };
  usageMetadata?: {
    promptTokenCount?: number;
    toolUsePromptTokenCount?: number;
    cachedContentTokenCount?: number;
    candidatesTokenCount?: number;
    thoughtsTokenCount?: number;
    serviceTier?: string;
    /** Vertex's word for the tier. */
    trafficType?: string;
  };
  error?: unknown;
}

export const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** A request may spell each field either way. */
export function field<Holder extends object, Key extends keyof Holder & string>(
  holder: Holder | undefined,
  key: Key,
): Holder[Key] | undefined {
  return holder?.[key] ?? holder?.[snakeCase(key) as Key];
}

/** A request may give one item in place of a list of one. */
export function listOf<Item>(items: Item[] | Item | undefined): Item[] {
  return Array.isArray(items) ? items : items ? [items] : [];
}
