import type { Step } from "./step";

export const finalize: Step = async ({ store }) => {
  await store.finalize();
  return null;
};
