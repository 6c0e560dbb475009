import pLimit from "p-limit";
import { StandInState } from "./state";

/** Copies that share one must not write at the same moment: the later save wins whole. */
export interface Persistence {
  /** What `save` was last given; null or undefined before that. */
  load(): Promise<unknown>;
  save(state: StandInState): Promise<void>;
}

export interface Store {
  /** A copy that is the caller's own. */
  read(): Promise<StandInState>;
  /** Runs one change at a time, and keeps nothing of one that throws. */
  update<T>(change: (state: StandInState) => T | Promise<T>): Promise<T>;
}

export function createStore(persistence: Persistence = inMemory()): Store {
  const oneAtATime = pLimit(1);
  const read = async (): Promise<StandInState> => StandInState.parse((await persistence.load()) ?? {});
  return {
    read,
    update: (change) =>
      oneAtATime(async () => {
        const state = await read();
        const result = await change(state);
        await persistence.save(state);
        return result;
      }),
  };
}

function inMemory(): Persistence {
  let saved: StandInState | null = null;
  return {
    load: async () => saved,
    save: async (state) => void (saved = state),
  };
}
