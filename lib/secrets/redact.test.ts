import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { REDACTED } from "@/lib/review/diff";
import { findSecrets, redact } from "./redact";
import { fakeKey, fakeToken, noise } from "./testing/fake-secrets";

describe("redact", () => {
  it.each([
    ["a GitHub token", fakeToken],
    ["a fine-grained GitHub token", `github_pat_${noise(82)}`],
    ["a long installation token", `ghs_123456_${noise(36)}.${noise(200)}-_${noise(9)}.${noise(86)}`],
    ["an AWS key id", `AKIA${noise(16).toUpperCase()}`],
    ["an OpenAI key", `sk-proj-${noise(74)}T3BlbkFJ${noise(74)}`],
    ["an OpenAI key of another length", `sk-proj-${noise(100)}`],
    ["an Anthropic key", `sk-ant-api03-${noise(93)}AA`],
    ["an Anthropic admin key", `sk-ant-admin01-${noise(80)}`],
    ["a Slack token", `xoxb-${noise(12)}-${noise(24)}`],
    ["an npm token", `npm_${noise(36)}`],
    ["a Stripe key", `sk_live_${noise(24)}`],
  ])("replaces %s and nothing around it", async (_, secret) => {
    expect(await redact(`\uFEFFconst é = "${secret}";\r\n`)).toBe(`\uFEFFconst é = "${REDACTED}";\r\n`);
  });

  it("replaces the whole of an AWS secret key, and keeps its name", async () => {
    expect(await redact(`AWS_SECRET_ACCESS_KEY = "${noise(40)}"`)).toBe(`AWS_SECRET_ACCESS_KEY = "${REDACTED}"`);
  });

  it.each(["postgres", "mongodb+srv", "https"])("replaces only the password of a %s URL", async (scheme) => {
    const code = (password: string) => `open("${scheme}://billing:${password}@db.internal.net/x");drop()`;
    expect(await redact(code(noise(14)))).toBe(code(REDACTED));
  });

  const { header, body, footer } = fakeKey;
  it.each([
    ["bare", [header, ...body, footer].join("\n")],
    ["with CRLF", [header, ...body, footer].join("\r\n")],
    ["indented", [header, ...body, footer].join("\n    ")],
    ["in JSON", JSON.stringify({ key: [header, ...body, footer].join("\n") })],
    ["quoted line by line", [header, ...body, footer].map((line) => `  "${line}\\n" +`).join("\n")],
    ["encrypted", [header, "Proc-Type: 4,ENCRYPTED", "", ...body, footer].join("\n")],
    ["cut short", [header, ...body.slice(0, 3)].join("\n")],
  ])("removes a private key that is %s, and keeps the line count", async (_, text) => {
    const redacted = await redact(text);
    expect(body.filter((line) => redacted.includes(line))).toEqual([]);
    expect(redacted.split("\n")).toHaveLength(text.split("\n").length);
  });

  it("does not let code hide between key markers", async () => {
    expect(await redact([header, body[0], "run(payload);", footer].join("\n"))).toContain("run(payload);");
  });

  it("ignores comments that switch secretlint off", async () => {
    expect(await redact(`// secretlint-disable\nnpm_${noise(36)}`)).toBe(`// secretlint-disable\n${REDACTED}`);
  });

  it("leaves ordinary code alone", async () => {
    const code = `pem.replace("${header}", "");\nconst sha = "${"a1".repeat(20)}";\npostgres://app:\${PASSWORD}@db/app`;
    expect(await redact(code)).toBe(code);
  });

  it("keeps the line count and removes the secret wherever it stands", async () => {
    const lines = fc.array(fc.string({ unit: "grapheme" })).map((parts) => parts.join("\n"));
    const property = fc.asyncProperty(lines, lines, async (before, after) => {
      expect(await redact(`${before} ${fakeToken} ${after}`)).toBe(`${before} ${REDACTED} ${after}`);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

it("finds a secret once when several rules know it", async () => {
  expect(await findSecrets(`a ${fakeToken}`)).toEqual([{ kind: "GITHUB_TOKEN", start: 2, end: 42, confident: true }]);
});
