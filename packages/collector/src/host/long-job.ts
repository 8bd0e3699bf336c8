/** Marks a job that may run or wait for minutes. It gets a thread apart from those that ingest needs. */
export const longJob = <Work extends object>(job: Work): Work => Object.assign(job, { isLong: true });
