import { buildAgent } from '../agents/AGENT.js';
import { serveCustomers } from '../shop.js';

async function main() {
  // Before the SDK is even loaded, so a client that keeps `fetch` has the original.
  const ask = buildAgent();
  const { init } = await import('@navlog/sdk');
  await init({ policy: 'policy.yaml' });
  console.log(JSON.stringify(await serveCustomers(ask)));
}

main();
