import type { Step } from "./step";

export const finalize: Step = async ({ store, node }) => {
  await store.finalize(node);
  return {};
};
