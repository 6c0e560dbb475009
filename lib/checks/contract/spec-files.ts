import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { Gap } from "@/lib/review/axes/check-report";
import type { Side } from "@/lib/review/diff";
import { decodeText } from "@/lib/util/decode-text";
import { stableId } from "@/lib/util/stable-id";

const PARALLEL_READS = 8;

/** A file's text, the reason that it cannot be had, or null when there is no such file. */
export type FileText = string | AppError | null;

/** The files of one side of the change. They are not redacted, since that could break their syntax. */
export class SpecFiles {
  private readonly texts = new Map<string, Promise<FileText>>();
  private readonly inTurn = pLimit(PARALLEL_READS);

  constructor(
    private readonly checkout: Checkout,
    readonly side: Side,
    readonly signal: AbortSignal,
  ) {}

  read(path: string): Promise<FileText> {
    const text = this.texts.get(path) ?? this.inTurn(() => this.load(path));
    this.texts.set(path, text);
    return text;
  }

  contentIds(paths: string[]): Promise<string[]> {
    return Promise.all(paths.toSorted().map(async (path) => (await this.checkout.contentId(path, this.side)) ?? ""));
  }

  /** `involved` are the files whose contents the gap stands for. */
  async gap(path: string, problem: AppError, involved: string[] = [path]): Promise<Gap> {
    const text =
      this.side === "head"
        ? `${path} cannot be read. ${problem.message}`
        : `${path} cannot be read as it was before this change. ${problem.message} Do so on the base branch, or compare the two versions yourself and waive this.`;
    return { id: stableId("contract-gap", this.side, path, ...(await this.contentIds(involved))), text };
  }

  private async load(path: string): Promise<FileText> {
    this.signal.throwIfAborted();
    try {
      const bytes = await this.checkout.readBytes(path, this.side);
      const text = bytes && decodeText(bytes);
      return text?.includes("\0") ? new AppError("invalid", `${path} is not UTF-8 text. Save it as UTF-8.`) : text;
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      const fix = error.code === "too_large" ? "Split it into smaller files." : "Keep the spec in another file.";
      return new AppError(error.code, `${error.message} ${fix}`);
    }
  }
}

export type Sides = Record<Side, SpecFiles>;
