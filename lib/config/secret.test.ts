import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { homeDir } from "./home";

test("processes that start together agree on each secret, and leave nothing else behind", async () => {
  const files = Array.from({ length: 100 }, (_, index) => path.join(homeDir(), `secret-${index}`));
  const execArgv = ["--import", "./scripts/from-source.mjs"];
  const children = [1, 2].map(() => fork("lib/config/testing/make-secrets.ts", { execArgv }));
  await Promise.all(children.map((child) => once(child, "message")));

  const [[first], [second]] = await Promise.all(
    children.map((child) => {
      child.send(files);
      return Promise.race([once(child, "message"), once(child, "close")]);
    }),
  );
  expect(new Set(first).size).toBe(files.length);
  expect(second).toEqual(first);
  expect(readdirSync(homeDir())).toHaveLength(files.length);
});
