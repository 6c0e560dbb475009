import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const ROOT = path.join(import.meta.dirname, "..");
const FOLDERS = ["app", "bench", "chaos", "components", "lib", "scripts"];
const EXEMPT = /\.test\.tsx?$|\/testing\/|^lib\/db\/generated\//;

/** What each source file imports, types and dynamic imports included. */
function importGraph() {
  const files = new Set(
    FOLDERS.flatMap((folder) =>
      readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`),
    ).filter((file) => /\.tsx?$/.test(file) && !EXEMPT.test(file)),
  );
  const importsOf = (file: string) =>
    ts.preProcessFile(readFileSync(path.join(ROOT, file), "utf8")).importedFiles.flatMap(({ fileName }) => {
      if (!/^(@\/|\.)/.test(fileName)) return [];
      const stem = fileName.startsWith("@/") ? fileName.slice(2) : path.join(path.dirname(file), fileName);
      return ["", ".ts", ".tsx", "/index.ts"].map((ending) => stem + ending).find((name) => files.has(name)) ?? [];
    });
  return new Map([...files].map((file) => [file, importsOf(file)]));
}

test("no files import each other in a circle", () => {
  const graph = importGraph();
  const circles: string[] = [];
  const seen = new Set<string>();
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of graph.get(file) ?? []) visit(next, [...trail, file]);
  };
  for (const file of graph.keys()) visit(file, []);

  expect(graph.get("lib/services/registry.ts")).not.toHaveLength(0);
  expect(circles).toEqual([]);
});
