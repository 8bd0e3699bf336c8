import { buildAgent } from '../../agents/AGENT.js';
import { serveCustomers } from '../../shop.js';

export async function POST() {
  return Response.json(await serveCustomers(buildAgent()));
}
