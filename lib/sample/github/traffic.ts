import { channel } from "node:diagnostics_channel";

/** One request to the API, with its answer. */
export interface Traffic {
  method: string;
  /** With its query. */
  path: string;
  body: string;
  /** Whether a test says that it sends a bad request on purpose. */
  deliberate: boolean;
  /** Null where a fault answered, or the stand-in failed or has no such route. `json` is empty for any other content. */
  answer: { status: number; json: string } | null;
}

export const DELIBERATE_HEADER = "x-deliberate-fault";

/** Only tests listen, which keeps GitHub's schemas out of the product. */
export const trafficChannel = channel("control-center:stand-in-github");

export async function publishTraffic(request: Request, body: string, response: Response | null): Promise<void> {
  const { pathname, search } = new URL(request.url);
  const isJson = response?.headers.get("content-type")?.includes("json");
  trafficChannel.publish({
    method: request.method,
    path: pathname + search,
    body,
    deliberate: request.headers.has(DELIBERATE_HEADER),
    answer: response && { status: response.status, json: isJson ? await response.clone().text() : "" },
  } satisfies Traffic);
}
