import { z } from "zod";
import { savedValue } from "@/lib/agents/saved-value";
import { AppError } from "@/lib/app-error";
import { whyProtected } from "@/lib/git/protected-paths";
import { toRepoPath } from "@/lib/git/repo-path";
import { cleanText } from "@/lib/git/text";
import type { Checkout } from "@/lib/ports/checkout";
import type { Edits } from "@/lib/ports/host-writer";
import type { ArtifactStore } from "@/lib/ports/store";
import { REDACTED } from "@/lib/review/diff";
import { findSecrets, redact } from "@/lib/secrets/redact";
import { stableId } from "@/lib/util/stable-id";

const MAX_FILES = 100;

const stateSchema = z.object({ edits: z.record(z.string(), z.string().nullable()), calls: z.array(z.string()) });

/** A coder's edits, laid over a checkout. They are kept with the run, so they outlive a crash, and no file is on disk. */
export class EditedCheckout {
  private constructor(
    private readonly base: Checkout,
    private readonly state: z.infer<typeof stateSchema>,
    private readonly save: () => Promise<void>,
    private readonly frozen: string[],
  ) {}

  /** @param start the edits to begin with, and the tests that may not be changed */
  static async open(
    base: Checkout,
    store: ArtifactStore,
    name: string,
    start: { edits: Edits; frozen?: string[] } = { edits: {} },
  ): Promise<EditedCheckout> {
    const kept = savedValue(store, name, stateSchema);
    const state = (await kept.read()) ?? { edits: { ...start.edits }, calls: [] };
    return new EditedCheckout(base, state, () => kept.write(state), start.frozen ?? []);
  }

  get edits(): Edits {
    return this.state.edits;
  }

  /** The checkout with the edits, as far as reading and listing go. */
  view(): Checkout {
    const { base, edits } = this;
    const overlay: Pick<Checkout, "readFile" | "listFiles" | "contentId"> = {
      async contentId(requested, at) {
        const path = toRepoPath(requested);
        if (at !== "head" || !Object.hasOwn(edits, path)) return base.contentId(path, at);
        return edits[path] == null ? null : stableId(edits[path]);
      },
      async readFile(requested, at) {
        const path = toRepoPath(requested);
        if (at !== "head" || !Object.hasOwn(edits, path)) return base.readFile(path, at);
        return edits[path] == null ? null : redact(cleanText(edits[path]), path);
      },
      async listFiles(at) {
        const paths = await base.listFiles(at);
        return at === "head"
          ? [...new Set([...paths, ...Object.keys(edits)])].filter((path) => edits[path] !== null)
          : paths;
      },
    };
    return Object.assign(Object.create(base) as Checkout, overlay);
  }

  /**
   * Changes one file, once for each `callKey`.
   *
   * @param change gets the file's exact text, which holds secrets: it must not show it to a model
   */
  async change(
    requested: string,
    callKey: string,
    change: (text: string | null) => Promise<string | null>,
  ): Promise<void> {
    if (this.state.calls.includes(callKey)) return;
    const path = toRepoPath(requested);
    await this.requireWritable(path);
    const original = await exactTextOf(this.base, path);
    const before = Object.hasOwn(this.edits, path) ? (this.edits[path] ?? null) : original;
    const after = await change(before);
    if (after !== null) await requireSecretsKept(path, before ?? "", after);
    if (after === original) delete this.edits[path];
    else this.edits[path] = after;
    this.state.calls.push(callKey);
    await this.save();
  }

  private async requireWritable(path: string): Promise<void> {
    if (path === "" || path === "__proto__" || /[\\\p{Cc}]/u.test(path))
      throw new AppError("invalid", "That is no path that a file can have.");
    const refusal = whyProtected(path);
    if (refusal) throw new AppError("forbidden", refusal);
    if (this.frozen.includes(path))
      throw new AppError("forbidden", `${path} is the test that the fix must pass, and cannot be changed.`);
    if ((await this.base.listSymlinks("head")).includes(path))
      throw new AppError("forbidden", `${path} is a symlink, and cannot be changed.`);
    await this.requireOutsideSubmodules(path);
    if (Object.keys(this.edits).length >= MAX_FILES && !Object.hasOwn(this.edits, path)) {
      throw new AppError("too_large", `A change has at most ${MAX_FILES} files.`);
    }
    const clash = (await this.view().listFiles("head")).find(
      (other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`),
    );
    if (clash) throw new AppError("invalid", `${path} cannot be a file while ${clash} is one.`);
  }

  private async requireOutsideSubmodules(path: string): Promise<void> {
    const files = await this.base.listFiles("head");
    const segments = path.split("/");
    for (const above of segments.map((_segment, index) => segments.slice(0, index + 1).join("/"))) {
      if ((await this.base.contentId(above, "head")) !== null && !files.includes(above))
        throw new AppError("forbidden", `${above} is a submodule, and cannot be changed.`);
    }
  }
}

/** With its BOM, line endings and secrets: never show it to a model. Null when there is no such file. */
export async function exactTextOf(checkout: Checkout, path: string): Promise<string | null> {
  const bytes = await checkout.readBytes(path, "head");
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new AppError("invalid", `${path} is not UTF-8 text, and cannot be changed.`);
  }
}

/** Some secrets are known only by the name beside them, so an edit of that name would lay them open. */
async function requireSecretsKept(path: string, before: string, after: string): Promise<void> {
  const count = (text: string, part: string): number => text.split(part).length - 1;
  const secrets = (await findSecrets(before, path)).map(({ start, end }) => before.slice(start, end));
  const mayAddMarks = secrets.length === 0 && before.includes(REDACTED);
  const hidesOne = secrets.some((secret) => !after.includes(secret)) && after.includes(REDACTED);
  if (hidesOne || (!mayAddMarks && count(after, REDACTED) > count(before, REDACTED)))
    throw new AppError("invalid", `${REDACTED} would overwrite a secret. Use edit_file on the lines around it.`);
  if (secrets.length === 0) return;
  const [shownBefore, shownAfter] = await Promise.all([redact(before, path), redact(after, path)]);
  if (secrets.some((secret) => count(shownAfter, secret) > count(shownBefore, secret)))
    throw new AppError("forbidden", `That edit would uncover a secret in ${path}. Leave its line as it is.`);
}
