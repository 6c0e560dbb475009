/** What a file's name says about the values in it. */
export interface FileKind {
  /** A value without quotes is a literal in `settings`, an expression in `code`, and either in `text`. */
  syntax: "settings" | "code" | "text";
  /** Its values are labels, in any language. */
  isTranslation: boolean;
  isTest: boolean;
  /** The file's name suggests secrets, as `credentials.ts` does. */
  holdsSecrets: boolean;
}

const SETTINGS =
  /\.(?:ya?ml|ini|cfg|cnf|conf|config|properties|env|service|sh|bash|zsh|bat|cmd)(?:\.(?:example|sample|template|tmpl|tpl|dist|j2|erb|local|bak))?$|^(?:\.?env|dockerfile|containerfile)(?:[.-]|$)|\.dockerfile$|^\.\w+rc$|^(?:credentials|config|makefile)$/i;
const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|rb|go|rs|java|kts?|scala|groovy|gradle|swift|dart|cs|fs|vb|php|c|h|cc|cpp|hpp|mm?|exs?|erl|hs|lua|pl|r|zig|tf|hcl|bicep|nix|sql|prisma|proto|graphqls?|gql|s?css)$/i;
const TRANSLATION =
  /(?:^|[/._-])(?:locales?|i18n|intl|l10n|langs?|translations?|messages|strings)[/._-]|\.(?:po|arb|resx|xlf)$/i;
const TEST = /(?:^|[/._-])(?:tests?|specs?|e2e|cypress|fixtures?|mocks?|testdata|testing|conftest)[/._-]/i;

/** The path is empty for text that is no file, such as a commit message. */
export function kindOfFile(path: string): FileKind {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return {
    syntax: CODE.test(name) ? "code" : SETTINGS.test(name) ? "settings" : "text",
    isTranslation: TRANSLATION.test(path),
    isTest: TEST.test(path),
    holdsSecrets: /secret|credential|passw|^\.env/i.test(name),
  };
}
