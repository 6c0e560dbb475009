import { build } from "esbuild";
import { expect, test } from "vitest";
import { packagePath } from "@/lib/config/package-path";

test("the stdio command can load nothing of the server", async () => {
  const { metafile } = await build({
    entryPoints: [packagePath("lib/cli/mcp/serve-stdio.ts")],
    bundle: true,
    write: false,
    metafile: true,
    packages: "external",
    format: "esm",
    platform: "node",
    loader: { ".md": "text" },
  });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  expect(imported).toContain("@modelcontextprotocol/sdk/server/stdio.js");
  expect(
    imported.filter((path) => /^(@prisma|pg$|next|better-auth|@dbos-inc|lib\/(db|services|auth)\/)/.test(path)),
  ).toEqual([]);
});
