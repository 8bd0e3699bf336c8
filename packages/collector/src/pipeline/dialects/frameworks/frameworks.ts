import type { Dialect } from '../dialect.ts';
import { adk } from './adk.ts';
import { dify } from './dify.ts';
import { langSmith } from './langsmith.ts';
import { mastra } from './mastra.ts';
import { mlflow } from './mlflow.ts';
import { pydanticAi } from './pydantic-ai.ts';
import { springAi } from './spring-ai.ts';

/** Agent frameworks and platforms that write spans in their own way. */
export const FRAMEWORKS: readonly Dialect[] = [adk, mastra, mlflow, langSmith, pydanticAi, dify, springAi];
