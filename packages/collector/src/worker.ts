// The entry of each worker thread.
import { FEATURES } from './server/features.ts';
import { answerJobs } from './server/threads/answer-jobs.ts';

await answerJobs(FEATURES);
