import { ModelError } from "@/lib/ports/model";

/** For calls that a person waits on, which have no review's budget to end them. */
export async function withinDeadline<T>(seconds: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    return await work(signal);
  } catch (error) {
    if (error !== signal.reason) throw error;
    throw new ModelError(
      "unreachable",
      `The model endpoint gave no answer within ${seconds} seconds. Check the base URL, or try again once the model has loaded.`,
    );
  }
}
