import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';

/** Asks `global-setup.ts` for something that the whole run shares. */
export async function askShared(name: string) {
  const [response] = await once(get(`${process.env.TEST_SHARED_URL}/${name}`, { agent: false }), 'response');
  const answer = await text(response);
  if (response.statusCode !== 200) throw new Error(`The run's ${name} is not to be had: ${answer}`);
  return answer;
}
