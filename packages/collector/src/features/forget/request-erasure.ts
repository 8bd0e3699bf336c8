import type { Host } from '../../host/host.ts';
import { absentKeys, explainMissingKeys } from '../../host/listed-keys.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { ERASURE_KINDS, type ErasureCounts, type ErasureKind, type ErasureRequest } from './api.ts';
import { erasureTables } from './erasure-rows.ts';
import { seal } from './seal.ts';

const MIN_VALUE_CHARS = 2;
const NOTHING: ErasureCounts = { sessions: 0, turns: 0, spans: 0, related: {}, lostKeys: [] };

export interface Subject {
  kind: ErasureKind;
  text: string;
}

export function subjectOf(request: ErasureRequest): Subject {
  const [kind, ...others] = ERASURE_KINDS.filter((name) => request[name] !== undefined);
  if (!kind || others.length > 0)
    throw new UserError(
      say('Name exactly one of user, session and value.', 'user、session 和 value 必须且只能给出一个。'),
    );
  const text = kind === 'value' ? request[kind]?.trim() : request[kind];
  if (!text) throw new UserError(say(`The ${kind} is empty.`, '要擦除的内容不能为空。'));
  if (kind === 'value' && text.length < MIN_VALUE_CHARS)
    throw new UserError(
      say('A value of one character would match nearly every session.', '只有一个字符的值几乎会匹配所有会话。'),
    );
  return { kind, text };
}

export class MissingKeys extends UserError {
  readonly fingerprints: string[];

  constructor(fingerprints: string[], { config }: Host) {
    const wording = say(
      `An erasure would miss what is stored under another key. ${explainMissingKeys(fingerprints, config)}`,
      `缺少脱敏密钥 ${fingerprints.join('、')}，擦除会漏掉用它保存的数据。请把它放回并重启收集器；如已永久丢失，请运行“navlog key lost ${fingerprints[0]}”。`,
    );
    super(wording, { status: 409 });
    this.fingerprints = fingerprints;
  }
}

/** Throws unless every key of the store is at hand or was given up. Returns those that were given up. */
export async function requireKeys(host: Host): Promise<string[]> {
  const { missing, lost } = await absentKeys(host.db.read, host.key.ring);
  if (missing.length > 0) throw new MissingKeys(missing, host);
  return lost;
}

/** Stores a job and returns its id. From then on, any collector carries it out. */
export async function requestErasure(host: Host, { kind, text }: Subject, actor: string): Promise<number> {
  const counts = JSON.stringify({ ...NOTHING, lostKeys: await requireKeys(host) });
  const sealed = seal(host.key.ring, { text, sessionIds: [] });
  const { id } = await host.db.write((trx) =>
    erasureTables(trx)
      .insertInto('erasures')
      .values({ kind, actor, state: 'searching', sealed, searched: 0, counts, requested_ms: Date.now(), tried_ms: 0 })
      .returning('id')
      .executeTakeFirstOrThrow(),
  );
  return id;
}
