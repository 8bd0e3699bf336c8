import { buildAgent } from '../agents/AGENT.js';
import { serveCustomers } from '../shop.js';

console.log(JSON.stringify(await serveCustomers(buildAgent())));
