import type { FileKind } from "./file-kind";
import { kindOfValue, wordsOf } from "./values";

/**
 * What a name says that its value is. A `password` can be any word, a `token` is more than words, a `key` is a secret
 * only if it is random, and a `hint`, such as `tokens` or `passwordForStaging`, leaves even that in doubt.
 */
export type Role = "password" | "token" | "key" | "hint";

/** Part of every name that has a role. */
export const NAME_PART = /pass|pw|secret|token|key|cred|auth|salt|sig|cookie/gi;

const PASSWORD =
  /(?:password|passwd|passphrase|passcode|pwd|secret|(?:secret|api|access|account|encryption|signing) ?key|(?:api|auth) ?token|(?:require|store|key|db|\w )pass| pw|masterauth)$/;
const TOKEN =
  /(?:token|credential|(?:^| )(?:pass|pw|auth|authorization)|(?:private|master|licen[cs]e|auth|app|client|shared|subscription|admin|service|session|hmac|jwt) ?key)$/;
const HINT = /(?:^| )(?:passwords?|secrets?|tokens?|(?:api)?keys?|credentials?|creds|salt|sig|signature|cookie)(?: |$)/;
/** Words that follow a name without changing what it holds. */
const SUFFIX = /^(?:\d+|v|prod|production|staging|dev|live|value|base|b|data|hex|plain|raw|old|new|string|str)$/;
const HARMLESS =
  /(?:^| )(?:public|publishable|pub|site|existing|pull|cache|idempotency|foreign|page|next|continuation|gpg) (?:\w+ )?(?:key|token|secret)s?$| (?:ids?|name|ref|path|file|url|uri|arn|sha|digest|checksum|fingerprint|address|type|version)$/;

/** A file, an address, a variable or a store that holds the secret. */
const LOCATION =
  /^(?:[.~]{0,2}\/[\w.@-]+(?:\/|$)|[A-Za-z]:\\|[a-z][\w+.-]*:\/\/|(?:arn|vault|env|file|classpath|ssm):|ENC[[(]|projects\/|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|[#.][a-z-]+$|\w*\[[\w-]+[=\]])|\.(?:pem|key|json|txt|crt|p12|ya?ml)$/;
/** A regular expression, or a package's version. */
const NOTATION = /^\/?\^.*\$|\(\?[=:!<]|\[(?:a-z|A-Z|0-9)|^(?:[\^~v]|[<>]=?)?\d+\.\d+\.\d+|^workspace:/;
const SENTENCE_WORD =
  /^(?:a|an|the|is|are|be|to|of|or|and|for|in|at|not|no|must|should|can|with|this|that|password|secret|token|key)$/;

export function roleOf(name: string): Role | null {
  const words = wordsOf(name);
  while (words.length > 1 && SUFFIX.test(words.at(-1) ?? "")) words.pop();
  const said = words.join(" ");
  // A stretch of base64 may happen to end in `Pw`.
  if (HARMLESS.test(said) || (words.length > 8 && !/[_.-]/.test(name) && kindOfValue(name) === "random")) return null;
  if (PASSWORD.test(said)) return "password";
  if (TOKEN.test(said)) return "token";
  if (/_KEY$/.test(name)) return "key";
  return HINT.test(said) ? "hint" : null;
}

/** Whether a literal under this name is a secret for certain, possibly, or not at all. */
export function judgeNamed(name: string, role: Role, value: string, file: FileKind): "confident" | "possible" | null {
  const kind = kindOfValue(value);
  if (kind === "placeholder" || NOTATION.test(value.slice(0, 200))) return null;
  if (kind === "random") {
    // Base64 may start with a slash, but neither holds a dot nor goes on in lower case.
    if (/\s\S+\s|^[a-z][\w+.-]*:\/\/|^(?:arn:|ENC[[(]|[.~]{0,2}\/[a-z_.-]+\/|sha\d+[-:])/.test(value)) return null;
    if (role !== "hint") return "confident";
    return value.length >= 16 && !/[\s(]/.test(value) ? "possible" : null;
  }
  if (role === "key" || role === "hint" || value.length < 4 || LOCATION.test(value)) return null;
  const words = wordsOf(value);
  if (role === "token") {
    const isMixed = /\d[A-Za-z]|[A-Za-z]\d|\d{4}/.test(value) && value.length >= 8;
    return !/\s/.test(value) && (isMixed || /[A-Za-z0-9]{20}/.test(value)) ? "possible" : null;
  }
  if (file.syntax === "settings" && /^[A-Z][a-z]{11,}$/.test(value)) return "possible";
  return isLabel(value, words, wordsOf(name)) ? null : "possible";
}

/** Text for people, or a constant that spells its own name. */
function isLabel(value: string, words: string[], nameWords: string[]): boolean {
  if (/\s/.test(value)) return !/^[a-z0-9][ -~]*$/.test(value) || words.some((word) => SENTENCE_WORD.test(word));
  if (/\d/.test(value)) return /^\d{1,5}$/.test(value);
  if (/^\p{Lu}\p{Ll}+[:?]?$|[^ -~]/u.test(value)) return true;
  return (
    words.every((word) => nameWords.includes(word)) ||
    (nameWords.length > 1 && nameWords.every((word) => words.includes(word)))
  );
}
