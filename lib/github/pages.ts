import { z } from "zod";
import type { Call, Reply, Transport } from "./transport";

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
    url = /<([^<>]+)>;\s*rel="next"/.exec(reply.header("link") ?? "")?.[1];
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
