import { sendWhatIsLeft } from './at-exit.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Marks the listener of every copy of the SDK, so that none takes another for the application's. */
const OURS = Symbol.for('navlog.signals');

/** Work that needs the event loop before the process may end. Undefined when there is none. */
export type Finish = () => Promise<void> | undefined;

const watchers = new Set<Finish>();
let isKillWrapped = false;

/**
 * Sends what is left before SIGINT or SIGTERM ends the process, until the returned function is called.
 *
 * Handlers often count the listeners to decide whether to end the process, and then send the signal again. So ours
 * runs first and removes itself, and the sending is done in `process.kill`, whoever calls it.
 */
export function watchSignals(finish: Finish): () => void {
  // The kernel drops a signal that PID 1 does not handle, so the process runs on and sends as usual.
  if (process.pid === 1) return () => {};
  if (watchers.size === 0) {
    wrapKill();
    for (const signal of SIGNALS) listenFirst(signal);
    process.on('newListener', onNewListener);
  }
  watchers.add(finish);
  return () => {
    if (!watchers.delete(finish) || watchers.size > 0) return;
    for (const signal of SIGNALS) process.off(signal, onSignal);
    process.off('newListener', onNewListener);
  };
}

const onSignal = Object.assign(
  (signal: NodeJS.Signals): void => {
    process.off(signal, onSignal);
    if (isHandled(signal)) return;
    const end = (): void => void process.kill(process.pid, signal);
    const pending = [...watchers].flatMap((finish) => finish() ?? []);
    if (pending.length > 0) void Promise.all(pending).then(end);
    else end();
  },
  { [OURS]: true },
);

function isHandled(signal: NodeJS.Signals): boolean {
  return process.listeners(signal).some((listener) => !(OURS in listener));
}

function onNewListener(event: string | symbol, listener: object): void {
  const signal = SIGNALS.find((name) => name === event);
  // The listener is not in the list yet, and no signal is delivered before a microtask.
  if (signal && !(OURS in listener)) queueMicrotask(() => watchers.size > 0 && listenFirst(signal));
}

function listenFirst(signal: NodeJS.Signals): void {
  process.off(signal, onSignal).prependListener(signal, onSignal);
}

/** The wrapper stays, since another may have been put around it. */
function wrapKill(): void {
  if (isKillWrapped) return;
  isKillWrapped = true;
  const { kill } = process;
  process.kill = (pid, sent = 'SIGTERM') => {
    const { signals } = process.getBuiltinModule('node:os').constants;
    const signal = SIGNALS.find((name) => name === sent || signals[name] === sent);
    const reachesUs = [process.pid, -process.pid, 0].includes(pid);
    if (signal && reachesUs && watchers.size > 0 && !isHandled(signal)) {
      // Removed first, so that a second Ctrl-C ends the wait.
      process.off(signal, onSignal);
      sendWhatIsLeft();
      restoreTerminal();
    }
    return kill.call(process, pid, sent);
  };
}

/** Node's own handler does this, and is gone for good once a signal has had a listener. */
function restoreTerminal(): void {
  if (process.getBuiltinModule('node:tty').isatty(0) && process.stdin.isRaw) process.stdin.setRawMode(false);
}
