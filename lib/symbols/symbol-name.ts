import { AppError } from "@/lib/app-error";

export interface SymbolName {
  name: string;
  /** The class, package or module written before the name. */
  owner: string | null;
}

/** Takes a name as people write it: `total`, `Cart.total()`, `Cart#total`, `cart::total` or `(*Cart).Total`. */
export function symbolNameIn(symbol: string): SymbolName | null {
  const bare = symbol
    .trim()
    .replace(/(?<=[^.])\([^()]*\)$/, "")
    .replace(/[(*)]|\.prototype(?=\.)/g, "");
  const [name, owner = null] = bare
    .split(/[.#/]|::|->/)
    .filter(Boolean)
    .reverse();
  return name && /^[\p{L}\p{N}_$?!-]+$/u.test(name) && !/\s/.test(bare) ? { name, owner } : null;
}

/** The same for an agent, who is told what to do with any other text. */
export function parseSymbolName(symbol: string): SymbolName {
  const name = symbolNameIn(symbol);
  if (name) return name;
  throw new AppError("invalid", "Give one name, such as total or Cart.total. For any other text, use search_code.");
}

/** The name as a regular expression that JavaScript, git and ast-grep all read alike. */
export function patternOf(name: string): string {
  return name.replace(/[$?]/g, "[$&]");
}
