import { describe, expect, it } from "vitest";
import { readJudge, readSetups } from "@/lib/cli/eval/setups";

const env = {
  OPENAI_BASE_URL: "http://127.0.0.1:1/v1",
  OPENAI_API_KEY: "ambient-key",
  OPENAI_MODEL: "ambient",
  OTHER_KEY: "other-key",
};
const read = (...specs: string[]) => readSetups(specs, "balanced", env);
const OTHER = "base-url=http://127.0.0.1:2/v1,model=other";

describe("readSetups", () => {
  it("takes from the environment what a spec leaves out", async () => {
    expect(await read()).toMatchObject([{ name: "level=balanced,model=ambient", reviewer: "engine" }]);
    expect(await read(" Level = LIGHT, effort=High,", "baseline,base-url=127.0.0.1:1/v1/")).toMatchObject([
      { name: "level=light,model=ambient,effort=high", config: { apiKey: "ambient-key" } },
      { name: "baseline,level=balanced,model=ambient", reviewer: "baseline", config: { apiKey: "ambient-key" } },
    ]);
  });

  it("keeps the environment's key from any other endpoint", async () => {
    expect((await read(OTHER))[0]?.config.apiKey).toBeNull();
    expect((await readJudge(OTHER, env)).config.apiKey).toBeNull();
    expect((await read(`${OTHER},key-env=OTHER_KEY`))[0]?.config.apiKey).toBe("other-key");
    await expect(read(`${OTHER},key-env=OPENAI_API_KEY`)).rejects.toThrow("only to the environment's endpoint");
    await expect(read(`${OTHER},key-env=ANTHROPIC_API_KEY`)).rejects.toThrow("only to the environment's endpoint");
  });

  it.each([
    [["level=deep"], "level must be one of"],
    [["effort=huge"], "effort is not valid"],
    [["model=a,model=b"], "model is given twice"],
    [["model=a,key=pasted-secret"], "part 2 is not understood"],
    [["key-env=pasted-secret"], "names no variable"],
    [["level=balanced", "model=ambient"], "Both set-ups are"],
    [["model=a", "model=b", "model=c"], "At most two"],
  ])("refuses %j without quoting a key", async (specs, message) => {
    await expect(read(...specs)).rejects.toThrow(message);
    await expect(read(...specs)).rejects.not.toThrow("pasted-secret");
  });
});
