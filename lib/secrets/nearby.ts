import type { FileKind } from "./file-kind";
import { lineBefore } from "./literals";
import type { Secret } from "./secret";
import { kindOfValue } from "./values";

const WORD = /(?<![\w+/.@%\\-])(?!(?<=:)-)(?=[\w+/-]{0,40}\d)[\w+/-]{16,512}={0,2}(?![\w+/=(@-]|\.\w)/g;
const MENTION = /passw|pwd|secret|token|credential|(?:api|access|private)[ _-]?key|\bkey (?:is|was)\b|["']root["']/i;
/** Commits, other hashes, ids and paths. */
const HARMLESS = /^(?:[0-9a-f]{40}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$|^sha\d|^\/\/|(?:^|\/)[a-z_-]{3,}\//;
const HARMLESS_NAME =
  /(?:ids?|sha\d*|hash|digest|checksum|commit|version|etag|ref|name|path|pub(?:lic)?_?key)\W{1,5}$/i;

const REACH_BACK = 200;
const REACH_ON = 60;

/**
 * Random words close to a mention of a secret, in a syntax that no other rule knows: "the password is …", a map of
 * secrets, or a value that comes before its name.
 */
export function scanNearby(text: string, file: FileKind): Secret[] {
  if (!file.holdsSecrets && !MENTION.test(text)) return [];
  const secrets: Secret[] = [];
  for (const { index: start, 0: word } of text.matchAll(WORD)) {
    const end = start + word.length;
    const around = `${text.slice(Math.max(0, start - REACH_BACK), start)} ${text.slice(end, end + REACH_ON)}`;
    if (HARMLESS.test(word) || !(file.holdsSecrets || MENTION.test(around))) continue;
    const before = lineBefore(text, start);
    const isIdentifier = file.syntax === "code" && !/["'`]$|(?:^|\s)(?:\/\/|#|\*) /.test(before);
    if (isIdentifier || HARMLESS_NAME.test(before) || kindOfValue(word) !== "random") continue;
    secrets.push({ kind: "RANDOM_VALUE", start, end, confident: false });
  }
  return secrets;
}
