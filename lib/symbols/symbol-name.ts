import { AppError } from "@/lib/app-error";

export interface SymbolName {
  name: string;
  /** The class, package or module written before the name. */
  owner: string | null;
}

/** Takes a name as people write it: `total`, `Cart.total()`, `Cart#total`, `cart::total` or `(*Cart).Total`. */
export function parseSymbolName(symbol: string): SymbolName {
  const bare = symbol
    .trim()
    .replace(/(?<=[^.])\([^()]*\)$/, "")
    .replace(/[(*)]|\.prototype(?=\.)/g, "");
  const [name, owner = null] = bare
    .split(/[.#/]|::|->/)
    .filter(Boolean)
    .reverse();
  if (!name || !/^[\p{L}\p{N}_$?!-]+$/u.test(name) || /\s/.test(bare)) {
    throw new AppError("invalid", "Give one name, such as total or Cart.total. For any other text, use search_code.");
  }
  return { name, owner };
}

/** The name as a regular expression that JavaScript, git and ast-grep all read alike. */
export function patternOf(name: string): string {
  return name.replace(/[$?]/g, "[$&]");
}
