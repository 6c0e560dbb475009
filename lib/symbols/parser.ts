import type { SgNode } from "@ast-grep/napi";
import { messageOf } from "@/lib/app-error";

export type Parse = (language: string, text: string) => Promise<SgNode>;

let loading: Promise<Parse | null> | undefined;

/** Loads the native modules on first use. Null where they are missing, or were not built for this platform. */
export function loadParser(): Promise<Parse | null> {
  return (loading ??= load().catch(() => null));
}

async function load(): Promise<Parse> {
  // These cannot be bundled, so Node loads them from the package's dependencies.
  const [astGrep, python, go, java] = await Promise.all([
    import(/* turbopackIgnore: true */ "@ast-grep/napi"),
    import(/* turbopackIgnore: true */ "@ast-grep/lang-python"),
    import(/* turbopackIgnore: true */ "@ast-grep/lang-go"),
    import(/* turbopackIgnore: true */ "@ast-grep/lang-java"),
  ]);
  for (const grammar of [python, go, java]) assertLoadable(grammar.default.libraryPath);
  astGrep.registerDynamicLanguage({ python: python.default, go: go.default, java: java.default });
  return async (language, text) => (await astGrep.parseAsync(language, text)).root();
}

/**
 * ast-grep aborts the whole process on a library that this system cannot load. So Node tries it first: Node only
 * throws, and for a valid grammar its error says merely that the library is not an add-on.
 */
function assertLoadable(library: string): void {
  try {
    process.dlopen({ exports: {} }, library);
  } catch (error) {
    if (!messageOf(error).includes("did not self-register")) throw error;
  }
}
