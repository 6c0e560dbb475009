import type { FailureCode, Result } from "@/lib/services/result";

/** What a query or command fails with. Its message is fit to show. */
export class RequestError extends Error {
  constructor(
    readonly code: FailureCode | "unreachable",
    message: string,
  ) {
    super(message);
  }
}

export async function unwrap(request: Promise<Result<unknown>>): Promise<unknown> {
  const result = await request.catch(() => {
    throw new RequestError("unreachable", "Control Center did not answer. Check that it is running, then reload.");
  });
  if (result.ok) return result.data;
  if (result.error.code === "unauthenticated") window.location.replace("/sign-in");
  throw new RequestError(result.error.code, result.error.message);
}

/** For a request whose failure has been shown already. It has worked unless it rejects or gives false. */
export function hasWorked(request: Promise<unknown>): Promise<boolean> {
  return request.then(
    (outcome) => outcome !== false,
    () => false,
  );
}
