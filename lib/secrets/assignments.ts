import type { FileKind } from "./file-kind";
import { blockAfter, lineBefore, matchAt, quotedAt, type Span } from "./literals";
import { judgeNamed, NAME_PART, roleOf, type Role } from "./names";
import type { Secret } from "./secret";
import { kindOfValue } from "./values";

const MAX_NAME = 80;
const REST_OF_NAME = /[\w.-]{0,80}/y;

/** From the end of a name to its value. Each repetition is bounded, so that a name costs the same in any text. */
const ASSIGNS = new RegExp(
  [
    // <password>, <key>Password</key><string> and <property name="password"><value>
    String.raw`(?<element>(?:<\/key>\s{0,80}<string|["']>\s{0,80}<value|["']|(?: [\w:]{1,20}="[^"<>]{0,80}"){0,3})>\s{0,80}(?:<!\[CDATA\[)?)`,
    // A name and a value that are two entries, as in a pod's `env`, in appSettings and in a Terraform variable
    String.raw`(?<entry>["']?(?:,?\s{1,80}|,|\s?\{[^{}]{0,300}?\s)["']?(?:[vV]alue|default|ParameterValue)["']? {0,20}[:=] {0,20})`,
    // With or without a type
    String.raw`(?:\\?["'])?\]?(?:\??: ?&?[\w.<>[\]|'? ]{1,40}?(?= =)| \{[\w; ]{1,40}\}| string|\[\d{0,4}\])?[ \t]{0,80}(?<sign>[=!]==?|=>|[:?]?=|:-(?=\S)|:|<-)[ \t]{0,80}`,
  ].join("|"),
  "y",
);
/** Leads to a literal only if a quote follows: an argument, a fallback, or SQL's `PASSWORD '…'`. */
const PASSES = /(?<call>\(|["'], ?)|(?:["'][\])])? ?(?:\|\||\?\?|or) {1,8}| {1,8}/y;
/** As in `--password x`, a Dockerfile's `ENV`, redis.conf and .netrc. */
const TAKES_A_WORD = /(?:(?:^|\s)--|^\s*(?:ENV|ARG|setenv|set -gx|set -x) +)$/;
const BLOCK_START = /(?:[|>][+-]?\d?[ \t]*(?:#.*)?|\[?)\r?$/my;
const LONG_STRING = /(?:"""|'''|<<[-~]?["']?[A-Z]{2,20}["']?|\\|\(|`)\r?\n/y;
/** A string that goes on over several lines, as one may in a shell or an .env file. */
const WRAPPED = /(["'`])(?:[^\s"'`]+\r?\n[ \t]*){1,200}[^\s"'`]*\1/y;
const JOINED = /[ \t]{0,8}[+.\\]?\s{0,80}\+?[ \t]{0,8}(?=["'])/y;
const SCHEME = /^(?:Bearer|Basic|Token|Bot|ApiKey|SSWS) +/i;
const WORD =
  /(?:(?:Bearer|Basic|Token|Bot|ApiKey|SSWS) )?(?:\$\{|\{\{|[^\s"'`\\;&,<{?]|[&,?](?![\w.-]{1,40}=|[\s"']|amp;|quot;|$)){1,65536}/iy;
const REST_OF_LINE = /(?:[^\s]|[ \t](?![ \t]*[#\\]|[ \t]|&&|[\w-]{1,40}=)){1,65536}/y;

interface Literal extends Span {
  /** The weaker role that applies when the syntax does not make it certain that this is the name's value. */
  role?: Role;
}

/** The literals that stand under a name such as `password`, in any language or format. */
export function scanAssignments(text: string, file: FileKind): Secret[] {
  const secrets: Secret[] = [];
  const parts = new RegExp(NAME_PART);
  const reader = new ValueReader(text, file);
  for (let part = parts.exec(text); part; part = parts.exec(text)) {
    const start = startOfName(text, part.index);
    const end = part.index + (matchAt(REST_OF_NAME, text, part.index)?.[0].length ?? 0);
    parts.lastIndex = end;
    const name = text.slice(start, end);
    const role = roleOf(name);
    if (!role) continue;
    for (const literal of reader.literalsOf({ start, end })) {
      const from = literal.start + (SCHEME.exec(text.slice(literal.start, literal.end))?.[0].length ?? 0);
      const value = text.slice(from, literal.end);
      const asRole = file.isTranslation && !/^(?=.*\d)[!-~]+$/.test(value) ? weaker(role, "key") : role;
      const verdict = judgeNamed(name, weaker(asRole, literal.role), value, file);
      if (!verdict) continue;
      const kind = /pass|pw/i.test(name) ? "PASSWORD" : "NAMED_SECRET";
      secrets.push({ kind, start: from, end: literal.end, confident: verdict === "confident" && !file.isTest });
      parts.lastIndex = Math.max(parts.lastIndex, literal.end);
    }
  }
  return secrets;
}

function weaker(role: Role, limit: Role = role): Role {
  return (["hint", "key", "token"] as const).find((each) => each === role || each === limit) ?? role;
}

function startOfName(text: string, inside: number): number {
  let start = inside;
  while (inside - start < MAX_NAME && /[\w.-]/.test(text[start - 1] ?? "")) start--;
  // The `n` of an escaped line break, and a flag's dashes.
  if (text[start - 1] === "\\" && start < inside) start++;
  while (text[start] === "-") start++;
  return start;
}

/** Takes names in the order of the text, and reads no stretch of it more than once in the same way. */
class ValueReader {
  private wordEnd = 0;
  private blockEnd = 0;
  private contentEnd = 0;

  constructor(
    private readonly text: string,
    private readonly file: FileKind,
  ) {}

  literalsOf(name: Span): Literal[] {
    return this.assigned(name) ?? this.passed(name) ?? [];
  }

  private assigned(name: Span): Literal[] | null {
    const { text } = this;
    const assigns = matchAt(ASSIGNS, text, name.end);
    if (!assigns) return null;
    const at = name.end + assigns[0].length;
    const { element, entry, sign = "" } = assigns.groups ?? {};
    const before = lineBefore(text, name.start);
    if (element) {
      if (at < this.contentEnd) return null;
      this.contentEnd = at + (matchAt(/[^<\s]*/y, text, at)?.[0].length ?? 0);
      const content = matchAt(/[^<\s]+?(?=(?:\]\]>)?\s{0,80}<\/)/y, text, at)?.[0];
      const role = /<(?:\w+:)?$|<key>$| key=["']$/.test(before) || element.includes("<value") ? undefined : "key";
      return content ? [{ start: at, end: at + content.length, role }] : null;
    }
    // In `ok ? "password" : "text"` and in a URL the colon assigns nothing, and in `"password=" + x` the quote opens nothing.
    if (sign === ":" && /(?:\?|\bcase) ["']?$|:\/\/$/.test(before)) return null;
    if (/["']/.test(text[at] ?? "") && before.endsWith(text[at] ?? "") && assigns[0][0] !== text[at]) return null;

    const opener = matchAt(LONG_STRING, text, at)?.[0] ?? matchAt(BLOCK_START, text, at)?.[0];
    if (opener !== undefined) return this.block(name, at, opener);
    const quoted = this.quoted(at) ?? this.wrapped(at);
    if (quoted) return quoted;
    const isShell = assigns[0] === "=" && /^[A-Z\d_]+$/.test(text.slice(name.start, name.end));
    const startsLine =
      (entry !== undefined && !before.includes("{")) || /^\s*(?:[-#] *|export +|ENV +|ARG +)?["']?$/.test(before);
    if (this.file.syntax === "settings" && startsLine && !/^[=!]=/.test(sign)) return this.restOfLine(at, isShell);
    const isSetting =
      (assigns[0] === "=" || sign === ":-" || entry !== undefined) &&
      this.takesLiteral(before, text.slice(name.start, name.end));
    return this.word(at, isSetting);
  }

  private passed(name: Span): Literal[] | null {
    const { text } = this;
    const passes = matchAt(PASSES, text, name.end);
    if (!passes) return null;
    const at = name.end + passes[0].length;
    const before = lineBefore(text, name.start);
    const named = text.slice(name.start, name.end);
    const isSpace = passes[0].trim() === "";
    const quoted = this.quoted(at);
    if (quoted) {
      const isValue = passes.groups?.call
        ? (passes[0] === "(" && /(?:^|\.)(?:set|with)[A-Z_]|\.password$/.test(named)) ||
          /(?:define|env|environ\.get|ENV\.fetch|Property|put|set|append)\(["']$|["']--$/i.test(before)
        : !isSpace ||
          /^PASSWORD$|^[\w.]*[a-z]Password$/.test(named) ||
          /(?:--|#define |ENV |with |^\s*)$/i.test(before);
      return isValue ? quoted : quoted.map((span) => ({ ...span, role: "hint" }));
    }
    const isDirective = this.file.syntax === "settings" && /^\s*$|\blogin \S+ $/.test(before);
    return isSpace && text[at] !== "-" && (isDirective || TAKES_A_WORD.test(before))
      ? this.word(at, this.file.syntax === "settings")
      : null;
  }

  /** Whether `name=` is part of a query, a connection string or a command, and not of an expression. */
  private takesLiteral(before: string, name: string): boolean {
    if (this.file.syntax === "settings" || /[?&]$|&amp;$/.test(before)) return true;
    if (this.file.syntax === "text") return /(?:; ?|--|["'])$/.test(before) || name === name.toUpperCase();
    return ['"', "'", "`"].some((quote) => before.split(quote).length % 2 === 0) && !/[(,] ?$/.test(before);
  }

  /** A string, and those that are joined to it. */
  private quoted(at: number): Literal[] | null {
    const spans: Span[] = [];
    for (let next = quotedAt(this.text, at); next && spans.length < 100;) {
      spans.push(next);
      const joined = matchAt(JOINED, this.text, next.after)?.[0];
      next = joined && /[+.\\]/.test(joined) ? quotedAt(this.text, next.after + joined.length) : null;
    }
    return spans.length > 0 ? spans : null;
  }

  private wrapped(at: number): Literal[] | null {
    const lines = matchAt(WRAPPED, this.text, at)?.[0].matchAll(/[^\s"'`]+/g);
    return lines
      ? Array.from(lines, ({ index, 0: line }) => ({ start: at + index, end: at + index + line.length }))
      : null;
  }

  /** In a shell a command may follow the value, and anywhere a remark may follow a random one. */
  private restOfLine(at: number, isShell: boolean): Literal[] | null {
    const { text } = this;
    const start = at + (matchAt(/(?:&[\w-]{1,80}|!!\w{1,10}) +/y, text, at)?.[0].length ?? 0);
    const quoted = this.quoted(start);
    if (quoted) return quoted;
    const line = matchAt(REST_OF_LINE, text, start)?.[0] ?? "";
    const [first = ""] = line.split(/\s/, 1);
    const value = (isShell && !/[<{(]/.test(first)) || kindOfValue(first) === "random" ? first : line;
    // A YAML tag, alias, anchor or collection, or a command.
    if (/^(?:![A-Za-z]+(?: |$)|[*&][a-z_-]+$|[[{`(])/.test(value)) return null;
    const literal = { start, end: start + value.replace(value.includes("{") ? /["',;]$/ : /["',;}]$/, "").length };
    const rest = value.endsWith("\\") ? this.block({ start: at, end: at }, literal.end, "\\") : null;
    return [literal, ...(rest ?? [])];
  }

  /** A value without quotes. Unless the syntax `isLiteral`, it has to look unlike an expression. */
  private word(at: number, isLiteral: boolean): Literal[] | null {
    if (at < this.wordEnd) return null;
    const braced = isLiteral ? matchAt(/\{[^{}\n]{1,200}\}(?=;)/y, this.text, at)?.[0] : undefined;
    if (braced && /\d/.test(braced)) return [{ start: at + 1, end: at + braced.length - 1 }];
    const whole = matchAt(WORD, this.text, at)?.[0] ?? "";
    this.wordEnd = at + whole.length;
    let length = whole.length;
    while (length > 0 && ".)]}>".includes(whole[length - 1] ?? "")) length--;
    const word = whole.slice(0, length);
    const span = { start: at, end: at + length };
    if (word === "" || /^[\w.$:>!*&-]*[([]|^\$?[A-Za-z_]\w*(?:(?:[?!]?\.|->|::)[A-Za-z_]\w{0,24})+!?$/.test(word))
      return null;
    if (isLiteral || SCHEME.test(word)) return [span];
    if (this.file.syntax === "code")
      return /^\w[\w+/=.-]*$/.test(word) && /\d/.test(word) ? [{ ...span, role: "hint" }] : null;
    return /\d/.test(word) || kindOfValue(word) === "random" ? [span] : null;
  }

  /** A value on the lines below its name. Outside of YAML only lines of one word count, so that no code is hidden. */
  private block(name: Span, at: number, opener: string): Literal[] | null {
    if (at < this.blockEnd) return null;
    const { text } = this;
    const isClosed = /^(?:"""|'''|<<|`)/.test(opener);
    const isScalar = isClosed || /^[|>\\]/.test(opener);
    const indent = /^[ \t-]*/.exec(lineBefore(text, name.start))?.[0].length ?? 0;
    const literals: Literal[] = [];
    for (const line of blockAfter(text, at, isClosed || opener[0] === "\\" ? -1 : indent)) {
      const content = text.slice(line.start, line.end);
      const isItem = content.startsWith("- ");
      const start = line.start + (isItem ? 2 : 0);
      const quoted = quotedAt(text, start);
      const isWord = /^(?:- )?[^\s"'`]+$/.test(content) && !/^[A-Z]{2,20}$|:$/.test(content);
      const isMarker = isScalar && content.startsWith("-----");
      const isPhrase = /^[|>]/.test(opener) && this.file.syntax === "settings";
      if (quoted ? text[quoted.after] === ":" : !isWord && !isMarker && !isPhrase) break;
      this.blockEnd = line.end;
      const isValue = !isItem && opener !== "[" && (quoted !== null || isScalar || this.file.syntax === "settings");
      if (!quoted && !isScalar && this.file.syntax === "code") break;
      if (!isMarker) literals.push({ ...(quoted ?? { start, end: line.end }), role: isValue ? undefined : "key" });
      if (opener[0] === "\\" && !content.endsWith("\\")) break;
    }
    return literals;
  }
}
