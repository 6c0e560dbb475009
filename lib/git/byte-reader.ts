/**
 * Reads delimited and counted fields from a stream, holding no more of it than the field being read. Git mixes the two
 * in one output, which a line splitter cannot follow.
 */
export class ByteReader {
  private pending: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncGenerator<Buffer, void>) {}

  /** The text before the next delimiter, which is consumed; null at the end of the stream. */
  async until(delimiter: "\0" | "\n"): Promise<string | null> {
    const parts: Buffer[] = [];
    let end: number;
    while ((end = this.pending.indexOf(delimiter.charCodeAt(0))) < 0) {
      parts.push(this.shift(this.pending.length));
      if (!(await this.fill())) return null;
    }
    const last = this.shift(end + 1);
    return parts.length === 0
      ? last.toString("utf8", 0, end)
      : Buffer.concat([...parts, last.subarray(0, end)]).toString();
  }

  /** Consumes `count` bytes, or all that is left, and returns the first `keep` of them. */
  async take(count: number, keep: number = count): Promise<Buffer> {
    const parts: Buffer[] = [];
    let taken = 0;
    while (taken < count && (await this.fill())) {
      const part = this.shift(count - taken);
      if (taken < keep) parts.push(part.subarray(0, keep - taken));
      taken += part.length;
    }
    return Buffer.concat(parts);
  }

  async close(): Promise<void> {
    await this.chunks.return();
  }

  private async fill(): Promise<boolean> {
    if (this.pending.length === 0) this.pending = (await this.chunks.next()).value ?? this.pending;
    return this.pending.length > 0;
  }

  private shift(count: number): Buffer {
    const part = this.pending.subarray(0, count);
    this.pending = this.pending.subarray(part.length);
    return part;
  }
}
