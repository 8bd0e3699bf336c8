import type { Context } from 'hono';
import type { Caller } from '../../../host/caller.ts';
import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';

/** The name that the page shows, percent-encoded. It is empty where the page shows none. */
const SHOWN_HEADER = 'navlog-as';

/** Tabs share a cookie, so one left open may show a person who is no longer the one signed in. */
export function refuseAnotherPerson(c: Context, caller: Caller | null): void {
  const shown = c.req.header(SHOWN_HEADER);
  if (shown === undefined || !caller?.name || shown === encodeURIComponent(caller.name.toWellFormed())) return;
  const { name } = caller;
  throw new UserError(
    say(
      `Nothing was changed, because this browser is now signed in as ${name}. Try again to act as ${name}.`,
      `此浏览器当前登录的是 ${name}，因此没有做任何更改。如需以 ${name} 的身份操作，请再试一次。`,
    ),
    { status: 403 },
  );
}
