import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, vi } from "vitest";
import { cleanEnvironment } from "./clean-environment";

const home = mkdtempSync(path.join(tmpdir(), "control-center-test-"));

Object.assign(cleanEnvironment(process.env), {
  CONTROL_CENTER_HOME: home,
  CONTROL_CENTER_SECRET: "a-secret-for-tests-only-0123456789abcdef",
});

afterAll(() => {
  // The next file runs in this same process.
  vi.unstubAllEnvs();
  vi.useRealTimers();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
});
