/** The request's body. Null as soon as it is longer, whatever the headers claimed. */
export async function textUpTo(maxBytes: number, { body }: Request): Promise<string | null> {
  const chunks: Uint8Array[] = [];
  const reader = body?.getReader();
  for (let bytes = 0; bytes <= maxBytes;) {
    const chunk = (await reader?.read())?.value;
    if (!chunk) return new TextDecoder().decode(Buffer.concat(chunks));
    chunks.push(chunk);
    bytes += chunk.length;
  }
  return null;
}
