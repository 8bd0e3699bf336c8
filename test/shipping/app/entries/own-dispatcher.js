import { init } from '@navlog/sdk';
import { Agent, setGlobalDispatcher } from 'undici';
import { buildAgent } from '../agents/AGENT.js';
import { serveCustomers } from '../shop.js';

async function main() {
  await init({ policy: 'policy.yaml' });
  setGlobalDispatcher(new Agent({ connections: 4 }));
  const ask = buildAgent();
  console.log(JSON.stringify(await serveCustomers(ask)));
}

main();
