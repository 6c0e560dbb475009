import { z } from "zod";
import type { Call, Reply, Transport } from "./transport";

// Not Octokit's `paginate`, which keeps no ETag for each page, and would follow a link to another host with the token.
const PAGE_SIZE = 100;

export interface Listing<T> {
  items: T[];
  /** Opaque; stands for every page. */
  etag: string | null;
}

const PageTags = z.array(z.object({ url: z.string(), etag: z.string() })).nonempty();

export function readAllPages<T>(transport: Transport, call: Call<T[]>, token: string | null): Promise<Listing<T>> {
  return readFrom(transport, call, token, null);
}

/** Null when every page is as it was at `etag`. */
export async function readAllPagesIfChanged<T>(
  transport: Transport,
  call: Call<T[]>,
  token: string | null,
  etag: string | null,
): Promise<Listing<T> | null> {
  const pages = decode(etag);
  // A tag from another repository or GitHub address says nothing about this list.
  if (pages?.[0]?.url !== firstPage(call)) return readAllPages(transport, call, token);
  for (const [index, page] of pages.entries()) {
    const changed = await transport.readIfChanged({ ...call, url: page.url }, token, page.etag);
    if (changed) return readFrom(transport, call, token, index === 0 ? changed : null);
  }
  return null;
}

/** For a list with the newest first: reads on while its items are `wanted`. Null when the first page is as at `etag`. */
export async function readNewest<T>(
  transport: Transport,
  call: Call<T[]>,
  token: string | null,
  etag: string | null,
  wanted: (item: T) => boolean,
): Promise<Listing<T> | null> {
  const start = { ...call, url: firstPage(call) };
  const first = etag ? await transport.readIfChanged(start, token, etag) : await transport.read(start, token);
  if (!first) return null;
  const items = [...first.data];
  const seen = new Set<string>();
  for (let url = nextPage(first); url && !seen.has(url) && items.every(wanted);) {
    seen.add(url);
    const reply: Reply<T[]> = await transport.read({ ...call, url }, token);
    items.push(...reply.data);
    url = nextPage(reply);
  }
  return { items: items.filter(wanted), etag: first.header("etag") };
}

function nextPage(reply: Reply<unknown>): string | undefined {
  return /<([^<>]+)>;\s*rel="next"/.exec(reply.header("link") ?? "")?.[1];
}

async function readFrom<T>(
  transport: Transport,
  call: Call<T[]>,
  token: string | null,
  first: Reply<T[]> | null,
): Promise<Listing<T>> {
  const pages: { url: string; reply: Reply<T[]> }[] = [];
  let url: string | undefined = firstPage(call);
  while (url && !pages.some((page) => page.url === url)) {
    const reply: Reply<T[]> = first && pages.length === 0 ? first : await transport.read({ ...call, url }, token);
    pages.push({ url, reply });
    url = nextPage(reply);
  }
  const tags = PageTags.safeParse(pages.map((page) => ({ url: page.url, etag: page.reply.header("etag") }))).data;
  // Behind a full last page, a new one can appear without changing any tag that we hold.
  const lastIsFull = pages.at(-1)?.reply.data.length === PAGE_SIZE;
  return { items: pages.flatMap((page) => page.reply.data), etag: tags && !lastIsFull ? JSON.stringify(tags) : null };
}

function firstPage({ url }: Call<unknown>): string {
  return `${url}${url.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}`;
}

function decode(etag: string | null): z.infer<typeof PageTags> | null {
  try {
    return PageTags.parse(JSON.parse(etag ?? ""));
  } catch {
    return null;
  }
}
