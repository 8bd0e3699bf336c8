import { init, wrap } from '@navlog/sdk';
import { buildAgent, connect } from '../agents/AGENT.js';
import { serveCustomers } from '../shop.js';

async function main() {
  await init({ policy: 'policy.yaml' });
  const ask = buildAgent(wrap(connect()));
  console.log(JSON.stringify(await serveCustomers(ask)));
}

main();
