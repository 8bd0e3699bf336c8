const PROVIDERS: Array<[host: RegExp, provider: string]> = [
  [/(^|\.)openai\.com$/, 'openai'],
  [/(^|\.)anthropic\.com$/, 'anthropic'],
  [/(^|\.)deepseek\.com$/, 'deepseek'],
  [/(^|\.)aliyuncs\.com$/, 'dashscope'],
  [/(^|\.)volces\.com$/, 'volcengine'],
  [/(^|\.)moonshot\.(cn|ai)$/, 'moonshot_ai'],
  [/(^|\.)(bigmodel\.cn|z\.ai)$/, 'zhipu'],
  [/(^|\.)azure\.com$/, 'azure.ai.openai'],
  [/(^|\.)amazonaws\.com$/, 'aws.bedrock'],
  [/^generativelanguage\.googleapis\.com$/, 'gcp.gemini'],
  [/aiplatform\.googleapis\.com$/, 'gcp.vertex_ai'],
  [/(^|\.)openrouter\.ai$/, 'openrouter'],
  [/(^|\.)groq\.com$/, 'groq'],
  [/(^|\.)mistral\.ai$/, 'mistral_ai'],
  [/(^|\.)x\.ai$/, 'x_ai'],
];

/** Many providers serve another's API, at prices of their own. Undefined for a proxy, or a server of the user's own. */
export function providerOf(host: string): string | undefined {
  return PROVIDERS.find(([pattern]) => pattern.test(host))?.[1];
}
