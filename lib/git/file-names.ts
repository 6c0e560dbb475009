import { nameOf } from "@/lib/review/paths";

const LOCK_FILES = new Set(
  `package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml shrinkwrap.yaml bun.lock bun.lockb deno.lock
  cargo.lock go.sum go.work.sum gopkg.lock glide.lock gemfile.lock gems.locked composer.lock symfony.lock
  poetry.lock pipfile.lock pdm.lock uv.lock pylock.toml pixi.lock conda-lock.yml packages.lock.json paket.lock
  gradle.lockfile buildscript-gradle.lockfile settings-gradle.lockfile podfile.lock package.resolved cartfile.resolved
  pubspec.lock mix.lock rebar.lock flake.lock devbox.lock mise.lock .terraform.lock.hcl chart.lock conan.lock
  module.bazel.lock cabal.project.freeze stack.yaml.lock renv.lock shard.lock berksfile.lock buf.lock`.split(/\s+/),
);

const CREDENTIAL_FILES = new Set(
  `.npmrc .netrc _netrc .pypirc .pgpass .my.cnf .htpasswd .git-credentials .dockercfg .s3cfg .boto .vault-token
  .envrc .dev.vars kubeconfig credentials.json credentials.toml credentials.tfrc.json service-account.json`.split(
    /\s+/,
  ),
);
const CREDENTIAL_PATH = /(^|\/)(\.(aws|gem|cargo)\/credentials|\.docker\/config\.json|\.kube\/config)$/;
const KEY_FILE =
  /^id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]+)?$|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfstate(\.backup)?)$/;
const ENV_FILE = /^\.env([._-]|$)|\.env$/;
const ENV_TEMPLATE_OR_CODE = /(^|[._-])(example|sample|template|tmpl|dist|schema)([._-]|$)|\.([cm]?[jt]sx?|py|rb|md)$/;

const GENERATED_FILE = /\.min\.([cm]?js|css)$|\.([cm]?[jt]s|css)\.map$|\.pb(\.gw)?\.go$|_pb2(_grpc)?\.pyi?$/;

export function isLockFile(path: string): boolean {
  return LOCK_FILES.has(lowerCaseNameOf(path));
}

export function isCredentialFile(path: string): boolean {
  const name = lowerCaseNameOf(path);
  if (ENV_FILE.test(name)) return !ENV_TEMPLATE_OR_CODE.test(name);
  return CREDENTIAL_FILES.has(name) || KEY_FILE.test(name) || CREDENTIAL_PATH.test(path.toLowerCase());
}

export function hasGeneratedName(path: string): boolean {
  return GENERATED_FILE.test(lowerCaseNameOf(path));
}

function lowerCaseNameOf(path: string): string {
  return nameOf(path).toLowerCase();
}
