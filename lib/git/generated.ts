import { LRUCache } from "lru-cache";
import { loadOnce } from "@/lib/util/collections";
import { decodeText } from "@/lib/util/decode-text";
import { nameOf } from "@/lib/util/paths";
import { git, gitLookup, splitRecords, type GitContext } from "./git-process";
import { withIndex } from "./object-store";

/** The comments that open a file, before its first line of code. */
const OPENING_COMMENTS = /^(?:\s*(?:\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)|"""[^]*?"""|(?:\/\/|#|--|;|<\?).*))*/;
/** As tools word it. "Generated ids are unique. Do not edit them." is a person's comment. */
const GENERATED = String.raw`(auto-?|automatically )?generated(?= (by|from|with|using|via|file|code|automatically)\b| ?[^\w ]| *$)`;
const DO_NOT_EDIT = String.raw`do not (edit|modify)(?= (this file|it|manually|by hand|directly)\b| ?[^\w ]| *$)`;
const MARKERS = [
  /^\W*(@generated(?= (by|from|with|SignedSource)\b| ?[^\w ]| *$)|<auto-?generated)/im,
  new RegExp(String.raw`^\W*(code |this (file|code) (is|was|has been) )?${GENERATED}[^]{0,200}\b${DO_NOT_EDIT}`, "im"),
  new RegExp(String.raw`^\W*${DO_NOT_EDIT}[^]{0,80}\b(is|was) ${GENERATED}`, "im"),
];
const HEADER_BYTES = 2_000;

export function hasGeneratedHeader(bytes: Buffer): boolean {
  const start = decodeText(bytes.subarray(0, HEADER_BYTES));
  if (!/generated/i.test(start)) return false;
  const comments = OPENING_COMMENTS.exec(start)?.[0] ?? "";
  return MARKERS.some((marker) => marker.test(comments));
}

/** Whether both the file's name and its first bytes mark it as build output. */
export function isBuildOutput(path: string, sample: Buffer): boolean {
  if (/\.min\.([cm]?js|css)$/i.test(path)) return /^.{500}/m.test(decodeText(sample));
  if (/\.([cm]?[jt]s|css)\.map$/i.test(path)) return /^(\)\]\}'?)?\s*\{/.test(decodeText(sample));
  return /\.pb(\.gw)?\.go$|_pb2(_grpc)?\.pyi?$/i.test(path) && hasGeneratedHeader(sample);
}

/** Cached by commit, since many pull requests have the same base. */
const usesByCommit = new LRUCache<string, Promise<boolean>>({ max: 100 });

/** Most repositories do not, and this is cheaper than asking about each path. */
export function usesGeneratedAttribute(store: GitContext, commit: string): Promise<boolean> {
  const args = ["grep", "--quiet", "-e", "linguist-generated", commit, "--", ":(glob)**/.gitattributes"];
  return loadOnce(usesByCommit, `${store.cwd} ${commit}`, async () => (await gitLookup(store, args)) !== null);
}

/** What a commit's `.gitattributes` files say about `linguist-generated`, for those of the paths that they mention. */
export async function readGeneratedAttribute(
  store: GitContext,
  commit: string,
  paths: string[],
): Promise<Map<string, boolean>> {
  const input = paths.map((path) => `${path}\0`).join("");
  const fields = splitRecords(
    await withIndex(store, commit, (indexed) =>
      git(indexed, ["check-attr", "--cached", "--stdin", "-z", "linguist-generated"], { input }),
    ),
  );
  const stated = new Map<string, boolean>();
  paths.forEach((path, index) => {
    const value = fields[index * 3 + 2];
    if (value !== "unspecified") stated.set(path, value === "set" || value === "true");
  });
  return stated;
}

const LOCK_FILES = new Set(
  `package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml shrinkwrap.yaml bun.lock bun.lockb deno.lock
  cargo.lock go.sum go.work.sum gopkg.lock glide.lock gemfile.lock gems.locked composer.lock symfony.lock
  poetry.lock pipfile.lock pdm.lock uv.lock pylock.toml pixi.lock conda-lock.yml packages.lock.json paket.lock
  gradle.lockfile buildscript-gradle.lockfile settings-gradle.lockfile podfile.lock package.resolved cartfile.resolved
  pubspec.lock mix.lock rebar.lock flake.lock devbox.lock mise.lock .terraform.lock.hcl chart.lock conan.lock
  module.bazel.lock cabal.project.freeze stack.yaml.lock renv.lock shard.lock berksfile.lock buf.lock`.split(/\s+/),
);

export function isLockFile(path: string): boolean {
  return LOCK_FILES.has(nameOf(path).toLowerCase());
}
