// Each pattern covers a whole path below an API's root, since any word may also be the name of a model or a deployment.

/** Such as `/v1`, `/openai`, `/compatible-mode/v1` and `/v1beta/openai`. */
const API_ROOT = /^((\/[\w-]+){0,2}?\/v\d\w*(?=\/))?(\/openai(?=\/))?/;
const ID = '[\\w.-]+';
const GOOGLE_PROJECT = `(/projects/${ID}/locations/${ID})?`;

/** These ask no model for words, pictures or a move. */
const NO_MODEL_CALL = [
  '/(messages/count_tokens|responses/input_tokens|(de)?tokenize|tokenizer|tokenizers/estimate-token-count)',
  `${GOOGLE_PROJECT}(/publishers/${ID})?/models/(${ID}:(countTokens|computeTokens)|count-tokens:rawPredict)`,
  '/model/[\\w.:%-]+/count-tokens',
  '/(moderations|reranks?|api/show)',
  `/(files|uploads(/${ID}/(parts|complete))?|containers(/${ID}/files)?|skills(/${ID}(/versions)?)?)`,
  `/vector_stores(/${ID}(/search|/file_batches|/files(/${ID})?)?)?`,
  `${GOOGLE_PROJECT}/cachedContents(/${ID})?`,
  `/conversations/${ID}/items`,
  `/(uploads|(messages/)?batches|fine_tuning/jobs|responses|(vector_stores|threads)/${ID}/(file_batches|runs))/${ID}/cancel`,
];
const WRITES = new RegExp(`^(${NO_MODEL_CALL.join('|')})/?$`);

/** These hold a reply that a model gave before, which may be one that was refused. */
const STORED_REPLY = /\/(completions|responses|runs|interactions)\b(?!\/[\w-]+\/input_items$)/i;

export const belowRoot = (path: string): string => path.replace(API_ROOT, '');

export const isHarmlessWrite = (path: string): boolean => WRITES.test(belowRoot(path));

export const isHarmlessRead = (decodedPath: string): boolean => !STORED_REPLY.test(decodedPath);
