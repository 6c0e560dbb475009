import { messageOf } from "@/lib/app-error";

export interface Outcome {
  /** A `note` is something optional that is missing or limited. Only `broken` fails the command. */
  state: "ok" | "note" | "broken";
  /** Unless the state is `ok`, this says how to fix it. */
  detail: string;
}

export interface Diagnosis extends Outcome {
  subject: string;
}

/** A check that throws has found something broken, and must not keep the others from running. */
export async function diagnose(subject: string, check: () => Promise<Outcome>): Promise<Diagnosis> {
  try {
    return { subject, ...(await check()) };
  } catch (error) {
    return { subject, state: "broken", detail: messageOf(error) };
  }
}
