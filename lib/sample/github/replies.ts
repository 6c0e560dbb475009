import { createHash } from "node:crypto";

type Headers = Record<string, string>;

/** Thrown by a route to answer with an error and store nothing. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly extra: { errors?: unknown[]; headers?: Headers } = {},
  ) {
    super(message);
  }

  toResponse(): Response {
    const { status, message, extra } = this;
    const body = {
      message,
      errors: extra.errors,
      documentation_url: "https://docs.github.com/rest",
      status: `${status}`,
    };
    return Response.json(body, { status, headers: extra.headers });
  }
}

export function notFound(): Refusal {
  return new Refusal(404, "Not Found");
}

export function unprocessable(text: string): Refusal {
  return new Refusal(422, "Unprocessable Entity", { errors: [text] });
}

/** A 200 with an ETag, or a 304 when the request already has that tag. */
export function cacheable(request: Request, body: unknown, headers: Headers = {}): Response {
  const etag = `W/"${createHash("sha256").update(JSON.stringify(body)).digest("hex")}"`;
  if (request.headers.get("if-none-match") === etag) return new Response(null, { status: 304, headers: { etag } });
  return Response.json(body, { headers: { ...headers, etag } });
}

/** One page of `items`. As on GitHub, its links name the repository by id. */
export function paged<T>(
  { request, repoId }: { request: Request; repoId?: number },
  items: T[],
  wrap: (page: T[]) => unknown = (page) => page,
): Response {
  const url = new URL(request.url);
  const param = (name: string, fallback: number): number => Math.max(Number(url.searchParams.get(name)) || fallback, 1);
  const size = Math.min(param("per_page", 30), 100);
  const page = param("page", 1);
  const last = Math.ceil(items.length / size);

  url.pathname = url.pathname.replace(/^\/api\/v3\/repos\/[^/]+\/[^/]+/, `/api/v3/repositories/${repoId}`);
  const targets = { ...(page > 1 && { prev: page - 1, first: 1 }), ...(page < last && { next: page + 1, last }) };
  const links = Object.entries(targets).map(([rel, target]) => {
    url.searchParams.set("page", String(target));
    return `<${url.href}>; rel="${rel}"`;
  });
  const body = wrap(items.slice((page - 1) * size, page * size));
  return cacheable(request, body, links.length > 0 ? { link: links.join(", ") } : {});
}
