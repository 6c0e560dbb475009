import path from "node:path/posix";
import { AppError } from "@/lib/app-error";
import { textOf } from "@/lib/git/text";
import type { Checkout } from "@/lib/ports/checkout";
import { loadOnce } from "@/lib/util/collections";

const MAX_LINKS_IN_A_PATH = 8;

/** The tip of the base branch as a tool sees it on disk, with its symlinks followed. They never lead out of the commit. */
export class BaseTree {
  private readonly targets = new Map<string, Promise<string | null>>();

  private constructor(
    private readonly checkout: Checkout,
    readonly files: Set<string>,
    readonly links: Set<string>,
  ) {}

  static async of(checkout: Checkout): Promise<BaseTree> {
    const [files, links] = await Promise.all([checkout.listFiles("base_tip"), checkout.listSymlinks("base_tip")]);
    return new BaseTree(checkout, new Set(files), new Set(links));
  }

  /** The same path without symlinks, whether or not anything is there. Null if it leaves the repository, or loops. */
  async resolve(written: string): Promise<string | null> {
    let current = written;
    for (let followed = 0; followed <= MAX_LINKS_IN_A_PATH; followed++) {
      const segments = path.normalize(current).replace(/\/$/, "").split("/");
      if (["", "~", ".."].includes(segments[0] ?? "")) return null;
      const link = segments.map((_, index) => segments.slice(0, index + 1).join("/")).find((it) => this.links.has(it));
      if (link === undefined) return segments.join("/");
      const target = await loadOnce(this.targets, link, () => this.targetOf(link));
      if (target === null || target.startsWith("/")) return null;
      current = path.join(path.dirname(link), target, ...segments.slice(link.split("/").length));
    }
    return null;
  }

  /** The file that this path leads to, if any. */
  async find(written: string): Promise<string | null> {
    const file = await this.resolve(written);
    return file !== null && this.files.has(file) ? file : null;
  }

  /** Throws an `AppError` that says why there is no text. */
  async read(written: string): Promise<{ file: string; text: string }> {
    const file = await this.find(written);
    if (file === null) throw new AppError("not_found", "It is a symlink that leads to no file of the repository.");
    const text = (await this.checkout.readFile(file, "base_tip")) ?? "";
    return { file, text: text.replaceAll("\r", "\n") };
  }

  /** As `read`, but not redacted: never give this text to a model. */
  async readExactly(written: string): Promise<string> {
    const { file } = await this.read(written);
    const bytes = await this.checkout.readBytes(file, "base_tip");
    return textOf(Buffer.from(bytes ?? [])).replaceAll("\r", "\n");
  }

  /** A link with the name of a credential file is withheld like one. */
  private targetOf(link: string): Promise<string | null> {
    return this.checkout.readFile(link, "base_tip").catch((error: unknown) => {
      if (error instanceof AppError && error.code === "forbidden") return null;
      throw error;
    });
  }
}
