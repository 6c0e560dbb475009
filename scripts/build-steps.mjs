import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { install } from "./install.mjs";
import { ROOT, run } from "./run.mjs";

const at = (...segments) => path.join(ROOT, ...segments);
const remove = (target) => fs.rmSync(target, { recursive: true, force: true });

const NODE_SOURCES = ["lib", "package.json", "package-lock.json", "tsconfig.json", "scripts/build-steps.mjs"];
const WEB_SOURCES = [
  ...NODE_SOURCES,
  "app",
  "components",
  "public",
  "next.config.ts",
  "proxy.ts",
  "instrumentation-client.ts",
  "postcss.config.mjs",
];

function filesIn(source) {
  if (!fs.existsSync(at(source))) return [];
  if (fs.statSync(at(source)).isFile()) return [source];
  return fs.readdirSync(at(source), { withFileTypes: true }).flatMap((entry) => {
    const inner = path.join(source, entry.name);
    return entry.isFile() ? inner : filesIn(inner);
  });
}

function fingerprint(sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesIn).sort()) {
    if (!/\.test\.tsx?$|[\\/]testing[\\/]/.test(file)) hash.update(file).update(fs.readFileSync(at(file)));
  }
  return hash.digest("hex");
}

/** Makes the folder `output` anew, unless it was made from these very sources. */
async function whenChanged(sources, output, make) {
  const stamp = at(output, ".built-from");
  const current = fingerprint(sources);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === current) return;
  remove(at(output));
  await make();
  fs.writeFileSync(stamp, current);
}

export async function generateClient() {
  install();
  await whenChanged(["prisma/schema.prisma", "package-lock.json"], "lib/db/generated", () =>
    run(process.execPath, ["scripts/prisma.mjs", "generate", "--no-hints"], { aside: true }),
  );
}

/** The object `z` holds all of Zod, with its messages in every language. Of a namespace, only what is used is bundled. */
const zodAsNamespace = {
  name: "zod-as-namespace",
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, ({ path: file }) => ({
      contents: fs.readFileSync(file, "utf8").replace(/^import \{ z \} from "zod";/m, 'import * as z from "zod";'),
      loader: "ts",
    }));
  },
};

/** AWS loads its credential providers with `import()`, which in a split bundle gives CommonJS no named exports. */
const awsAsModules = {
  name: "aws-as-modules",
  setup(build) {
    build.onResolve({ filter: /^@(aws-sdk|smithy)\/(credential-provider[\w-]*|token-providers)$/ }, (wanted) =>
      build.resolve(`${wanted.path}/dist-es/index.js`, { kind: wanted.kind, resolveDir: wanted.resolveDir }),
    );
  },
};

export async function bundle(outdir, entryPoints) {
  const { build } = await import("esbuild");
  await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    loader: { ".md": "text" },
    plugins: [zodAsNamespace, awsAsModules],
    // Less to parse at each start. Names stay, and lines stay short, so that a stack trace can be read.
    minifyWhitespace: true,
    lineLimit: 200,
    external: [
      // Native, so installed with the package.
      "@ast-grep/*",
      // DBOS and pg load these only for features that we leave off.
      ...["winston", "winston-transport", "pg-native", "@dbos-inc/dbos-enterprise"],
      // All but `api`, which Anthropic's SDK needs.
      ...["core", "context-*", "exporter-*", "sdk-*"].map((name) => `@opentelemetry/${name}`),
    ],
    // The CommonJS packages in the bundle need `require` for Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
}

export async function buildCommandLine() {
  await generateClient();
  await whenChanged(NODE_SOURCES, "dist/node", () =>
    bundle("dist/node", { cli: "lib/cli/main.ts", worker: "lib/worker/main.ts", web: "lib/cli/start/web-process.ts" }),
  );
}

/** Of all that the command line is built from, for a cache key. */
export function commandLineHash() {
  return fingerprint([...NODE_SOURCES, "prisma/schema.prisma"]);
}

/** Copies what links point at: Turbopack reaches some packages through symlinks, which `npm pack` would drop. */
function copyResolved(source, destination) {
  for (const file of filesIn(source)) {
    if (path.basename(file).startsWith(".env")) continue;
    const copy = at(destination, path.relative(source, file));
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    fs.copyFileSync(at(file), copy);
  }
}

export async function buildAll() {
  await buildCommandLine();
  await whenChanged(WEB_SOURCES, "dist/web", () => {
    console.error("Building the web app…");
    run("next", ["build"], { aside: true });
    copyResolved(".next/standalone", "dist/web");
    copyResolved(".next/static", "dist/web/.next/static");
    copyResolved("public", "dist/web/public");
  });
}
