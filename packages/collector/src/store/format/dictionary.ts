// What most small chunks and blocks have in common. It is a part of the stored format: never change it.

/** The likeliest come last, where they are the cheapest to refer to. */
const PHRASES = String.raw`
{"openinference.span.kind":"LLM","llm.model_name":"","llm.provider":"","llm.system":"openai","llm.invocation_parameters":"{\"model\":\"
","llm.token_count.prompt":,"llm.token_count.completion":,"llm.token_count.total":,"llm.output_messages.0.message.role":"assistant
","llm.output_messages.0.message.content":"llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments":"llm.input_messages.
{\"message.role\":\"user\",\"message.content\":\"","input.mime_type":"application/json","input.value":"","output.mime_type":"","output.value":"
"ai.operationId":"ai.generateText.doGenerate","ai.model.provider":"ai.model.id":"ai.prompt.messages":"ai.response.text":"ai.usage.inputTokens":
"traceloop.span.kind":"traceloop.entity.name":"langfuse.observation.type":"exception","exception.message":"","error.type":"","session.id":"
{\"role\":\"assistant\",\"content\":null,\"tool_calls\":[{\"id\":\"call_\",\"type\":\"function\",\"function\":{\"name\":\"\",\"tool_call_id\":\"
{"decision.segment":"approval","decision.approval.outcome":"approved","decision.approval.id":"","decision.approval.approver":"
{"decision.segment":"plan","decision.plan.summary":"","decision.plan.steps":"[{\"id\":\"1\",\"title\":\"\",\"tool\":\"\",\"dependsOn\":[]}
","decision.budget":"[{\"scope\":\"turn\",\"name\":\"tokens\",\"used\":,\"limit\":,\"currency\":\"","decision.task_type":"","decision.tag.
","verdict ",{"decision.segment":"verdict","decision.verdict.outcome":"allow","decision.verdict.rule":"no-match","decision.verdict.reason":"No rule matched
","decision.verdict.stage":"tool","decision.verdict.policy_version":"","decision.verdict.enforced":true,"decision.verdict.context":"{\"time\":\"
\",\"user\":{\"id\":\"\"},\"agent\":\"\",\"environment\":\"production\",\"taskType\":\"","decision.segment":"input"},"decision.risk":"read"
[name:[email:[phone:[address:
{"format":2,"origins":[{"resource":{"service.name":"","service.version":"","deployment.environment.name":"production","telemetry.sdk.language":"nodejs
","telemetry.sdk.name":"opentelemetry","telemetry.sdk.version":""},"scopeName":"navlog","scopeVersion":"","scopeAttributes":{}}],"spans":[["
","gen_ai.response.id":"chatcmpl-","gen_ai.response.model":"","gen_ai.response.finish_reasons":["stop"],"server.address":"","gen_ai.tool.definitions":null,
"gen_ai.usage.input_tokens":,"gen_ai.usage.output_tokens":,"gen_ai.usage.cache_read.input_tokens":0,"user.id":"
","execute_tool ",1,"",{"gen_ai.operation.name":"execute_tool","gen_ai.tool.name":"","gen_ai.tool.call.id":"call_","gen_ai.tool.call.arguments":"{\"
\"}","gen_ai.tool.call.result":"{\"
",null,"invoke_agent ",1,"",{"gen_ai.operation.name":"invoke_agent","gen_ai.agent.name":"","gen_ai.conversation.id":"
","chat ",{"gen_ai.operation.name":"chat","gen_ai.provider.name":"openai","gen_ai.request.model":"
","gen_ai.system_instructions":null,"gen_ai.input.messages":null,"gen_ai.output.messages":"[{\"role\":\"assistant\",\"parts\":[{\"type\":\"tool_call\",\"id\":\"call_
\",\"name\":\"\",\"arguments\":{\"\"}}]},","{\"role\":\"tool\",\"parts\":[{\"type\":\"tool_call_response\",\"id\":\"call_\",\"response\":\"{\\\"\\\": \\\"\\\", \\\"
\"}]}]"},[["gen_ai.system_instructions","text",],["gen_ai.input.messages","text",]],[],[],0,"",0,,0]],"logs":[],"trees":[["
","gen_ai.input.messages":"[{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"
\"}]}]","gen_ai.output.messages":"[{\"role\":\"assistant\",\"parts\":[{\"type\":\"text\",\"content\":\"
\"}],\"finish_reason\":\"stop\"}]"},[],[],[],0,"",0,
`;

export const DICTIONARY = Buffer.from(PHRASES.replace(/\s*\n/g, ''));
