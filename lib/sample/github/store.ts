import pLimit from "p-limit";
import { StandInState } from "./state";

type Save = (state: StandInState) => Promise<void>;

export interface Persistence {
  /** What was last saved; null or undefined before that. */
  load(): Promise<unknown>;
  /** Gives `work` what is saved and the means to replace it. Copies that share one take turns here. */
  edit<T>(work: (saved: unknown, save: Save) => Promise<T>): Promise<T>;
}

export interface Store {
  /** A copy that is the caller's own. */
  read(): Promise<StandInState>;
  /** Runs one change at a time, and keeps nothing of one that throws. */
  update<T>(change: (state: StandInState) => T | Promise<T>): Promise<T>;
}

export function createStore(persistence: Persistence = inMemory()): Store {
  const oneAtATime = pLimit(1);
  const parse = (saved: unknown): StandInState => StandInState.parse(saved ?? {});
  return {
    read: async () => parse(await persistence.load()),
    update: (change) =>
      oneAtATime(() =>
        persistence.edit(async (saved, save) => {
          const state = parse(saved);
          const result = await change(state);
          await save(state);
          return result;
        }),
      ),
  };
}

function inMemory(): Persistence {
  let saved: StandInState | null = null;
  return {
    load: async () => saved,
    edit: (work) => work(saved, async (state) => void (saved = state)),
  };
}
