import { mkdirSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { homeDir, isRoot } from "./home";

test("a data folder that cannot be written to is named, with the fix", () => {
  const readOnly = path.join(homeDir(), "read-only");
  mkdirSync(readOnly, { mode: 0o500 });
  // No mode keeps root out.
  vi.stubEnv("CONTROL_CENTER_HOME", isRoot() ? "/proc/sys" : readOnly);
  expect(homeDir).toThrow(/^Cannot use the data folder .*CONTROL_CENTER_HOME/);
});
