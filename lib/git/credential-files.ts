import { decodeText } from "@/lib/util/decode-text";
import { nameOf } from "@/lib/util/paths";

/** Files that exist only to hold secrets. */
const STORES = new Set(".netrc _netrc .pgpass .htpasswd .git-credentials .dockercfg .vault-token .dev.vars".split(" "));
const STORE =
  /(^|\/)(\.(aws|gem|cargo)\/credentials|id_(rsa|dsa|ecdsa|ed25519))$|\.(p12|pfx|jks|keystore|tfstate(\.backup)?)$/;
const ENV_FILE = /^\.env([._-]|$)|\.env$/;
const ENV_TEMPLATE =
  /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|j2|dist|schema)([._-]|$)|\.([cm]?[jt]sx?|py|rb|md)$/;
const SCRIPT = /\.(sh|bash|zsh|fish|ps1|bat|php|go|rs)$/;

/** Settings files, which often hold no secret. */
const SETTINGS = new Set(
  `.npmrc .pypirc .my.cnf .s3cfg .boto .envrc kubeconfig credentials.json credentials.toml credentials.tfrc.json
  service-account.json`.split(/\s+/),
);
const SETTINGS_PATH = /(^|\/)(\.docker\/config\.json|\.kube\/config)$/;
const TRANSLATIONS = /(^|\/)(_?locales?|i18n|l10n|lang|translations?|messages)\//;
const KEY_FILE = /^id_(rsa|dsa|ecdsa|ed25519)[_-][\w-]+$|\.(pem|key|p8|ppk)$/;

/** A longer file with such a name is withheld without being examined. */
export const MAX_JUDGED_BYTES = 1024 * 1024;

/** With a value that is written out: not empty, a switch, or taken from a variable or a command. */
const SECRET_SETTING =
  /(pass|pwd|secret|token|auth|key|credential)[\w.-]{0,40}["']?[ \t]*[:=][ \t]*(?!["']?(true\b|false\b|\$[{(A-Z]))["']?[^\s"'{[]/i;
const PASSWORD_IN_URL = /:\/\/[^\s/@$]{1,200}@/;
const PUBLIC_BLOCK =
  /-----BEGIN [A-Z0-9 ]*(CERTIFICATE|CERTIFICATE REQUEST|PUBLIC KEY|CRL|PARAMETERS)-----[\w\s+/=]*-----END [A-Z0-9 ]+-----/g;

function kindOf(path: string): "store" | "settings" | "key" | null {
  const lowerCase = path.toLowerCase();
  const name = nameOf(lowerCase);
  if (ENV_FILE.test(name)) return ENV_TEMPLATE.test(name) ? null : SCRIPT.test(name) ? "settings" : "store";
  if (STORES.has(name) || STORE.test(lowerCase)) return "store";
  if (name === "credentials.json" && TRANSLATIONS.test(lowerCase)) return null;
  if (SETTINGS.has(name) || SETTINGS_PATH.test(lowerCase)) return "settings";
  return KEY_FILE.test(name) ? "key" : null;
}

export function hasCredentialName(path: string): boolean {
  return kindOf(path) !== null;
}

/**
 * Only a file whose name suggests it, and then in doubt it is one. Whatever is read is still redacted.
 *
 * @param bytes at least its first `MAX_JUDGED_BYTES`
 */
export function isCredentialFile(path: string, bytes: Buffer): boolean {
  const kind = kindOf(path);
  if (kind === null) return false;
  if (kind === "store" || bytes.length >= MAX_JUDGED_BYTES) return true;
  const text = decodeText(bytes);
  const rest = text.replace(PUBLIC_BLOCK, "");
  if (/[\0\uFFFD]|PRIVATE KEY/.test(rest)) return true;
  // Certificates, and the comments that describe them.
  if (kind === "key" && rest !== text && /^(#.*)?$/.test(rest.replace(/^[ \t]*#.*|\s/gm, ""))) return false;
  const looksRandom = (rest.match(/[\w+=]{20,}/g) ?? []).some((word) => /\d/.test(word) && /[a-z]/i.test(word));
  // A key may be any one line, such as a passphrase.
  const isOneLine = kind === "key" && !rest.trim().includes("\n");
  return looksRandom || isOneLine || SECRET_SETTING.test(rest) || PASSWORD_IN_URL.test(rest);
}
