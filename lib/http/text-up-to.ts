import { AppError } from "@/lib/app-error";
import { decodeText } from "@/lib/util/decode-text";

/** The request's body. Null as soon as it is longer, whatever the headers claimed. */
export async function textUpTo(maxBytes: number, { body }: Request): Promise<string | null> {
  const chunks: Uint8Array[] = [];
  const reader = body?.getReader();
  for (let bytes = 0; bytes <= maxBytes;) {
    const chunk = (await reader?.read().catch(cutShort))?.value;
    if (!chunk) return decodeText(Buffer.concat(chunks));
    chunks.push(chunk);
    bytes += chunk.length;
  }
  return null;
}

/** Closing a page cuts its request short, so this is reported as the client's error and is not logged. */
function cutShort(cause: unknown): never {
  throw new AppError("invalid", "The connection ended before the whole request had arrived.", { cause });
}
