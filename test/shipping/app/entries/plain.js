import { init } from '@navlog/sdk';
import { buildAgent } from '../agents/AGENT.js';
import { serveCustomers } from '../shop.js';

async function main() {
  await init({ policy: 'policy.yaml' });
  const ask = buildAgent();
  console.log(JSON.stringify(await serveCustomers(ask)));
}

main();
