import { nameOf } from "@/lib/review/paths";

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
