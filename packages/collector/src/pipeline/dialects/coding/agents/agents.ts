import type { CodingAgent } from './agent.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { geminiCli } from './gemini-cli.ts';
import { qwenCode } from './qwen-code.ts';

export const CODING_AGENTS: readonly CodingAgent[] = [claudeCode, codex, geminiCli, qwenCode];
