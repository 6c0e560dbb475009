import type { Server, ServerResponse } from "node:http";

/** A page's live updates, which never end by themselves. The page connects again and misses nothing. */
const isLiveFeed = ({ req }: ServerResponse): boolean => /^\/api\/w\/[^/]+\/events$/.test(req.url ?? "");

/** Returns a function that stops listening, and resolves when every request under way has its answer. */
export function drainable(server: Server): () => Promise<void> {
  const underWay = new Set<ServerResponse>();
  server.prependListener("request", (_request, response) => {
    if (!server.listening) response.setHeader("Connection", "close");
    if (isLiveFeed(response)) return;
    underWay.add(response);
    response.once("close", () => underWay.delete(response));
  });

  return async () => {
    server.close();
    // A set's iterator also visits what is added meanwhile, on connections that were already open.
    for (const response of underWay) await new Promise((resolve) => response.once("close", resolve));
    server.closeAllConnections();
  };
}
