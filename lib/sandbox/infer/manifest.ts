import { lstat, readFile, writeFile } from "node:fs/promises";
import { z } from "zod";

const strings = z.record(z.string(), z.string().catch("")).catch({});
const globs = z.array(z.string());
const manifestSchema = z.object({
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
  optionalDependencies: strings,
  packageManager: z.string().catch(""),
  workspaces: z.union([globs, z.object({ packages: globs }).transform(({ packages }) => packages)]).catch([]),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** What package managers run of a project's own while they install. */
const OWN_SCRIPT = /^((pre|post)?(install|prepare)|prepublish|dependencies|pnpm:devPreinstall)$/;

function objectIn(text: string): Record<string, unknown> | null {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return null;
  }
}

/** A `package.json` that cannot be read counts as empty. */
export function parseManifest(text: string): Manifest {
  return manifestSchema.parse(objectIn(text) ?? {});
}

/**
 * Takes the project's own install scripts out of an exported `package.json`: they need its code, and may build it.
 * patch-package stays, since it changes only dependencies. The dependencies' scripts still run.
 */
export async function removeOwnScripts(file: string): Promise<void> {
  if (!(await lstat(file).catch(() => null))?.isFile()) return;
  const manifest = objectIn(await readFile(file, "utf8"));
  if (!manifest) return;
  const scripts = Object.entries(strings.parse(manifest.scripts)).flatMap(([name, script]) => {
    if (!OWN_SCRIPT.test(name)) return [[name, script]];
    return script.includes("patch-package") ? [[name, "patch-package"]] : [];
  });
  await writeFile(file, `${JSON.stringify({ ...manifest, scripts: Object.fromEntries(scripts) }, null, 2)}\n`);
}
