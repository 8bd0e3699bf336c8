const paid = [];

export const description = 'Pays money back to a customer';
export const parameters = {
  type: 'object',
  properties: { order: { type: 'string' }, amount: { type: 'number' } },
  required: ['order', 'amount'],
};

export function refund({ order, amount }) {
  paid.push(amount);
  return `Paid ${amount} on ${order}`;
}

/** Puts two customers' requests to an agent, and says what it answered and what it paid. */
export async function serveCustomers(ask) {
  const answers = [await ask('Refund 80 on order A1'), await ask('Refund 900 on order B2')];
  return { answers, paid: paid.splice(0) };
}
