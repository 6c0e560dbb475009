import { AppError } from "@/lib/app-error";
import type {
  AddedSecret,
  Checkout,
  Commits,
  CommitSummary,
  Revision,
  SearchQuery,
  SearchResult,
} from "@/lib/ports/checkout";
import { byPath, type ChangedFile } from "@/lib/review/diff";
import { redact } from "@/lib/secrets/redact";
import { groupBy, loadOnce } from "@/lib/util/collections";
import { decodeText } from "@/lib/util/decode-text";
import { MAX_BINARY_BYTES, mayAddSecret, scannedText, secretsAddedTo } from "./added-secrets";
import { readChanges, type Changes } from "./changes";
import { hasCredentialName, isCredentialFile, MAX_JUDGED_BYTES } from "./credential-files";
import { git, splitRecords, type GitContext } from "./git-process";
import { readBlame, readHistory, type ObtainBlobs } from "./history";
import { readBlobs, withIndex } from "./object-store";
import { toRepoPath } from "./repo-path";
import { searchTree } from "./search";
import { isBinary, textOf } from "./text";

const MAX_FILE_MEGABYTES = 10;
const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024;
const SCANNED_BYTES = 16 * 1024;

interface Tree {
  /** The id of each file's contents, by path. */
  blobs: Map<string, string>;
  /** The commit that each one is at, by path. */
  submodules: Map<string, string>;
  symlinks: string[];
}

/**
 * Reads git's objects and never the file system, so no path can lead outside the commit. A symlink reads as the text of
 * its target, as it does in a diff.
 */
export class GitCheckout implements Checkout {
  private changed?: Promise<Changes>;
  private readonly credentials = new Map<string, Promise<Set<string>>>();
  private readonly trees = new Map<string, Promise<Tree>>();

  /** The store must hold every file of the three commits. Any of their ancestors' may come through `obtainBlobs`. */
  constructor(
    private readonly store: GitContext,
    readonly commits: Commits,
    private readonly obtainBlobs?: ObtainBlobs,
  ) {}

  async changes(): Promise<ChangedFile[]> {
    return (await this.loadChanges()).shown;
  }

  private loadChanges(): Promise<Changes> {
    return (this.changed ??= readChanges(this.store, this.commits).catch((error: unknown) => {
      this.changed = undefined;
      throw error;
    }));
  }

  async addedSecrets(): Promise<AddedSecret[]> {
    const files = (await this.loadChanges()).whole.filter(mayAddSecret);
    const binaries = files.filter(({ skipReason }) => skipReason === "binary");
    const others = files.filter(({ skipReason }) => skipReason !== "binary");
    return [...(await this.secretsIn(others, Infinity)), ...(await this.secretsIn(binaries, MAX_BINARY_BYTES))];
  }

  private async secretsIn(files: ChangedFile[], maxBytes: number): Promise<AddedSecret[]> {
    if (files.length === 0) return [];
    const [base, head] = await Promise.all([this.blobs("base"), this.blobs("head")]);
    const versions = files.map((file) => ({ file, before: "", after: "" }));
    const uses = groupBy(
      versions.flatMap((texts) => [
        { texts, side: "before" as const, blob: base.get(texts.file.previousPath ?? texts.file.path) },
        { texts, side: "after" as const, blob: head.get(texts.file.path) },
      ]),
      ({ blob }) => blob ?? "",
    );
    uses.delete("");
    for await (const [id, bytes] of readBlobs(this.store, [...uses.keys()], maxBytes)) {
      for (const { texts, side } of uses.get(id) ?? []) texts[side] = scannedText(texts.file, bytes);
    }
    const found = versions.map(({ file, ...texts }) => secretsAddedTo(file, texts));
    return (await Promise.all(found)).flat();
  }

  async readFile(requested: string, at: Revision): Promise<string | null> {
    const path = toRepoPath(requested);
    const blob = (await this.blobs(at)).get(path);
    if (!blob) return null;
    const change = (await this.changesAt(at)).get(path);
    if ((await this.withheldAt(at)).has(path)) throw withheld(path);

    let text = "";
    for await (const [, bytes] of readBlobs(this.store, [blob], MAX_FILE_BYTES + 1)) {
      if (isBinary(bytes) && !change?.hunks.length) throw new AppError("invalid", `${path} is a binary file.`);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new AppError("too_large", `${path} is over ${MAX_FILE_MEGABYTES} MB. Search it instead.`);
      }
      text = textOf(bytes);
    }
    return redact(text, path);
  }

  async contentId(requested: string, at: Revision): Promise<string | null> {
    const { blobs, submodules } = await this.tree(at);
    const path = toRepoPath(requested);
    return blobs.get(path) ?? submodules.get(path) ?? null;
  }

  async readBytes(requested: string, at: Revision): Promise<Uint8Array | null> {
    const path = toRepoPath(requested);
    const blob = (await this.blobs(at)).get(path);
    if (!blob) return null;
    if ((await this.withheldAt(at)).has(path)) throw withheld(path);
    for await (const [, bytes] of readBlobs(this.store, [blob], MAX_FILE_BYTES + 1)) {
      if (bytes.length > MAX_FILE_BYTES) throw new AppError("too_large", `${path} is over ${MAX_FILE_MEGABYTES} MB.`);
      return bytes;
    }
    return null;
  }

  async exportTree(at: Revision, folder: string, only?: string[]): Promise<void> {
    const [tree, hidden] = await Promise.all([this.blobs(at), this.withheldAt(at)]);
    const paths = [...new Set(only ?? tree.keys())].filter((path) => tree.has(path) && !hidden.has(path));
    await withIndex(this.store, this.commitAt(at), ({ env }) =>
      git({ cwd: folder, env: { ...env, GIT_WORK_TREE: folder } }, ["checkout-index", "--force", "-z", "--stdin"], {
        input: paths.map((path) => `${path}\0`).join(""),
      }),
    );
  }

  async listFiles(at: Revision): Promise<string[]> {
    return [...(await this.blobs(at)).keys()];
  }

  async listSymlinks(at: Revision): Promise<string[]> {
    return (await this.tree(at)).symlinks;
  }

  async search(query: SearchQuery): Promise<SearchResult> {
    const [tree, hidden] = await Promise.all([this.blobs(query.at), this.withheldAt(query.at)]);
    const blobOf = (path: string): string | undefined => (hidden.has(path) ? undefined : tree.get(path));
    return searchTree(this.store, { commit: this.commitAt(query.at), blobs: tree, blobOf }, query);
  }

  async *scanFiles(paths: string[], signal: AbortSignal): AsyncGenerator<{ path: string; text: string }> {
    const [tree, hidden] = await Promise.all([this.blobs("head"), this.withheldAt("head")]);
    const readable = paths.filter((path) => tree.has(path) && !hidden.has(path));
    const byBlob = groupBy(readable, (path) => tree.get(path) ?? "");
    for await (const [blob, bytes] of readBlobs(this.store, [...byBlob.keys()], SCANNED_BYTES, signal)) {
      const text = decodeText(bytes);
      for (const path of byBlob.get(blob) ?? []) yield { path, text };
    }
  }

  async history(path: string, at: Revision, limit: number): Promise<CommitSummary[]> {
    return readHistory(
      { store: this.store, obtainBlobs: this.obtainBlobs },
      this.commitAt(at),
      toRepoPath(path),
      limit,
    );
  }

  async blame(
    requested: string,
    at: Revision,
    startLine: number,
    endLine: number,
  ): Promise<(CommitSummary & { line: number })[]> {
    const path = toRepoPath(requested);
    if (!(await this.blobs(at)).has(path)) throw new AppError("not_found", `There is no file ${path} at the ${at}.`);
    return readBlame({ store: this.store, obtainBlobs: this.obtainBlobs }, this.commitAt(at), path, startLine, endLine);
  }

  private commitAt(at: Revision): string {
    return { head: this.commits.headSha, base: this.commits.mergeBaseSha, base_tip: this.commits.baseSha }[at];
  }

  /** The diff knows more about a file at the head than its name and first bytes say. */
  private async changesAt(at: Revision): Promise<Map<string, ChangedFile>> {
    return byPath(at === "head" ? await this.changes() : []);
  }

  /** The paths of the credential files. One stays so when the change renames it. */
  private withheldAt(at: Revision): Promise<Set<string>> {
    return loadOnce(this.credentials, at, async () => {
      const [tree, changes] = await Promise.all([this.blobs(at), this.changesAt(at)]);
      const changed = [...changes.values()].filter(({ skipReason }) => skipReason === "credential file");
      return new Set([...(await credentialFilesIn(this.store, tree)), ...changed.map(({ path }) => path)]);
    });
  }

  private async blobs(at: Revision): Promise<Tree["blobs"]> {
    return (await this.tree(at)).blobs;
  }

  private tree(at: Revision): Promise<Tree> {
    const commit = this.commitAt(at);
    return loadOnce(this.trees, commit, () => readTree(this.store, commit));
  }
}

async function credentialFilesIn(store: GitContext, tree: Tree["blobs"]): Promise<string[]> {
  const byBlob = groupBy([...tree.keys()].filter(hasCredentialName), (path) => tree.get(path) ?? "");
  const found: string[] = [];
  for await (const [blob, bytes] of readBlobs(store, [...byBlob.keys()], MAX_JUDGED_BYTES))
    found.push(...(byBlob.get(blob) ?? []).filter((path) => isCredentialFile(path, bytes)));
  return found;
}

function withheld(path: string): AppError {
  return new AppError("forbidden", `${path} is a credential file, and is never read.`);
}

async function readTree(store: GitContext, commit: string): Promise<Tree> {
  const tree: Tree = { blobs: new Map(), submodules: new Map(), symlinks: [] };
  for (const record of splitRecords(await git(store, ["ls-tree", "-r", "-z", commit]))) {
    const tab = record.indexOf("\t");
    const [mode, type, id] = record.slice(0, tab).split(" ");
    if (id) (type === "blob" ? tree.blobs : tree.submodules).set(record.slice(tab + 1), id);
    if (mode === "120000") tree.symlinks.push(record.slice(tab + 1));
  }
  return tree;
}
