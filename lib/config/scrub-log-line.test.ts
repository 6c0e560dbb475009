import { expect, onTestFinished, test, vi } from "vitest";
import { scrubLogLine } from "./scrub-log-line";

test.each([
  ["at postgresql://app:p@ss@db:5432/app", "at postgresql://app:[redacted]@db:5432/app"],
  ['sent "Bearer abcdef.123456-xyz"\nnext', 'sent "Bearer [redacted]"\nnext'],
  ["GET /api/auth/link?token=abcdefghijklmnop&a=1", "GET /api/auth/link?token=[redacted]&a=1"],
  [`bad key ghs_${"a".repeat(36)}.`, "bad key [redacted]."],
  ['the key is a "quoted" passphrase!', "the key is [redacted]!"],
  ["ollama at http://localhost:11434/v1 refused", "ollama at http://localhost:11434/v1 refused"],
])("%j is logged as %j", (err, expected) => {
  vi.stubEnv("CONTROL_CENTER_SECRET", 'a "quoted" passphrase');
  vi.stubEnv("OPENAI_API_KEY", "ollama");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(JSON.parse(scrubLogLine(JSON.stringify({ err })))).toEqual({ err: expected });
});
