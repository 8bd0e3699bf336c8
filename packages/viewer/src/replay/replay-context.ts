import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Address } from './address.ts';
import type { Player } from './model/player.ts';
import type { Frame } from './model/recording.ts';
import type { ReplaySource } from './source.ts';

export interface ReplayServices {
  player: Player;
  source: ReplaySource;
  address: Address;
  /** What the page around the replay adds under a step's heading. */
  stepExtras: (frame: Frame) => ComponentChildren;
}

export const ReplayContext = createContext<ReplayServices | undefined>(undefined);

export function useReplay(): ReplayServices {
  const services = useContext(ReplayContext);
  if (!services) throw new Error('This component belongs inside <Replay>');
  return services;
}
