/** A `plain` value is one that a person could have chosen. A `random` one came from a generator. */
export type ValueKind = "placeholder" | "plain" | "random";

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** One of these says that the value is to be replaced, or is made up. */
const MARKERS = wordSet(`your yours yourpassword example sample placeholder changeme changeit change changethis replace
  replaceme insert enter here todo tbd fixme dummy fake mock mocked stub test testing redacted masked hidden removed
  xxx foo foobar invalid wrong bad incorrect expired required optional insecure`);

/** A value of only these words is a well-known default, a type or a keyword. */
const FILLERS = wordSet(`a an the my mine some any not no yes on off true false null nil none undefined empty unset
  default new old current other another valid good correct same origin include omit inherit read write string str text
  number int boolean bool object function bytes value user username name pass passwd password pw pwd passphrase secret
  token key api app access auth client private bearer basic jwt oauth x github bot db database dev development local
  localhost ci demo admin root guest postgres postgresql mysql mariadb mongo mongodb redis rabbitmq minio minioadmin
  elastic sa bar baz abc mypass mypassword mysecret mysecretpassword mytoken testpass testpassword rootpass rootpassword`);

/** Where a shell, a template or a format string puts the value. */
const REFERENCE =
  /\$\{[^{}]{0,200}\}?|^\$\(|\$\([^()]{0,200}\)|\{[{%][^{}]{0,200}|<%[^<]{0,200}|#?\{[\w.[\]'"() ]{0,80}\}|<[\w .:/|-]{1,80}>|^\[[\w -]{1,80}\]$|^%\w+%$|%\(\w{1,80}\)s|^%[sdvq]$|^__\w+__$|^@[\w.]+@$/g;
const VARIABLE = /^(?:\$(?:env:)?|[:@](?=[a-z_]+$))[A-Za-z_.]*\d{0,2}$|\$[A-Z][A-Z\d_]{2,}\b/;
const ESCAPED_LETTER = /\\u(?!00[2-7])[0-9a-f]{4}/gi;
const MASK = /x{4}x*|X{4}X*|0{8}0*|\*{3}\**|\.{3}|[•…]+/g;
const BASE64 = /^(?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;
/** AWS's examples, two textbook UUIDs, the published key of Azure's emulator, and the likes of `abc123def456`. */
const MADE_UP =
  /EXAMPLE(?:KEY)?$|^(?:Eby8vdM02xNOcqFl|123e4567-e89b|550e8400-e29b)|^(?:abc|def|ghi|jkl|xyz|123|456|789|[-_])+$/;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

const MIN_RANDOM_LENGTH = 12;
/** On average. Longer runs of letters are words, if only in another language. */
const MAX_PIECE_LENGTH = 5;
const MIN_SEQUENCE = 5;
/** The start of a longer value tells as much as the whole. */
const JUDGED_LENGTH = 400;

/** `dbPassword2` and `DB_PASSWORD_2` both give db, password and 2. */
export function wordsOf(text: string): string[] {
  return (text.match(PIECE) ?? []).map((piece) => piece.toLowerCase());
}

export function kindOfValue(whole: string): ValueKind {
  const value = whole
    .slice(0, JUDGED_LENGTH)
    .replace(ESCAPED_LETTER, " ")
    .replace(/%[2-4][0-9A-F]/g, "~");
  if (MADE_UP.test(value) || value.includes("[REDACTED]")) return "placeholder";
  const decoded = BASE64.test(value) ? Buffer.from(value, "base64").toString("latin1").trim() : "";
  if (/^[ -~]{4,}$/.test(decoded) && /[a-z]{4}/.test(decoded) && kindOfValue(decoded) === "placeholder")
    return "placeholder";
  const literal = value.replace(REFERENCE, " ").replace(MASK, " ");
  if (looksRandom(withoutSequences(literal))) return "random";
  if (literal !== value || VARIABLE.test(value)) return "placeholder";
  const words = wordsOf(value);
  const isFiller = (word: string): boolean => FILLERS.has(word) || "1234567890".startsWith(word);
  // Among scattered digits, a marker word is a coincidence.
  const isMarked = words.some((word) => MARKERS.has(word)) && (value.match(/\d+/g)?.length ?? 0) < 2;
  return isMarked || words.every(isFiller) ? "placeholder" : "plain";
}

/** Whether token-like text is mostly words or sequences, which suggests that a person typed it. */
export function looksTyped(whole: string): boolean {
  const token = whole.slice(0, JUDGED_LENGTH);
  const untyped = withoutSequences(token)
    .split(/[^A-Za-z0-9]+/)
    .filter((part) => !/^(?:[a-z]{0,12}|[A-Z]{0,12}|\d{0,4})$/.test(part));
  return untyped.join("").length < MIN_RANDOM_LENGTH;
}

/** Enough of it lies in parts that switch between letters, digits and cases without forming words. */
function looksRandom(value: string): boolean {
  if (UUID.test(value)) return true;
  const parts = value.split(/[-_.:,\s]+/).filter((part) => {
    const pieces = part.match(PIECE) ?? [];
    const isLong = part.length >= 20;
    if (pieces.length < 3 || !/[A-Za-z]/.test(part) || /[^ -~]/.test(part)) return false;
    const { length } = pieces.join("");
    return (
      length / pieces.length < MAX_PIECE_LENGTH &&
      pieces.filter(isWordLike).join("").length / length < (isLong ? 0.65 : 0.55)
    );
  });
  return parts.join("").length >= MIN_RANDOM_LENGTH;
}

function isWordLike(piece: string): boolean {
  const vowels = piece.match(/[aeiouy]/gi)?.length ?? 0;
  return piece.length >= 3 && vowels / piece.length >= 0.2 && !/[^aeiouy]{5}|q[^ul]|[jvx][^aeiouytpc]/i.test(piece);
}

/** Without runs such as `abcdef`, `123456` and `aaaaa`. */
function withoutSequences(value: string): string {
  let kept = "";
  let start = 0;
  for (let end = 1; end <= value.length; end++) {
    const step = value.charCodeAt(end) - value.charCodeAt(end - 1);
    if (step === 0 || step === 1 || value.startsWith("90", end - 1)) continue;
    kept += end - start < MIN_SEQUENCE ? value.slice(start, end) : " ";
    start = end;
  }
  return kept;
}
