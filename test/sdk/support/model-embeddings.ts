import { USAGE } from './model-script.ts';

/** Exact as 32-bit floats, so it survives base64. */
export const VECTOR = [0.25, -0.5, 0.125];

const usageMetadata = { promptTokenCount: USAGE.input };

/** The reply to each kind of embedding request, by the end of its path. */
export const EMBEDDINGS = {
  embeddings({ model, input, encoding_format }) {
    const embedding =
      encoding_format === 'base64' ? Buffer.from(new Float32Array(VECTOR).buffer).toString('base64') : VECTOR;
    // A list of numbers is one input, given as tokens.
    const inputs = typeof input === 'string' || typeof input[0] === 'number' ? [input] : input;
    const data = inputs.map((_, index) => ({ object: 'embedding', index, embedding }));
    return { object: 'list', data, model, usage: { prompt_tokens: USAGE.input, total_tokens: USAGE.input } };
  },
  embedContent: () => ({ embedding: { values: VECTOR }, usageMetadata }),
  batchEmbedContents: ({ requests }) => ({ embeddings: requests.map(() => ({ values: VECTOR })), usageMetadata }),
};
