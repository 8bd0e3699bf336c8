// The entry of each worker thread.
import { answerJobs } from './server/threads/answer-jobs.ts';

await answerJobs(async () => (await import('./server/features.ts')).FEATURES);
