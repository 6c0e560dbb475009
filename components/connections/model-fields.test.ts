import { expect, test } from "vitest";
import { modelConfigSchema } from "@/lib/model/config";
import { PROVIDER_NAMES } from "@/lib/model/providers";
import { draftOf, fieldsFor } from "./model-fields";

const bedrock = modelConfigSchema.parse({ provider: "bedrock", region: "eu-west-1", model: "a-model" });

test.each([
  bedrock,
  { provider: "vertex", region: "global", project: "shop", cloudCredentials: true },
  { provider: "anthropic", baseUrl: "https://gateway.invalid", effort: "high" },
  { baseUrl: "localhost:11434/v1", contextTokens: 8_000 },
  { baseUrl: "https://eu.api.openai.com/v1", api: "chat" },
])("a form that is saved untouched changes nothing: %o", (given) => {
  const config = modelConfigSchema.parse(given);
  const draft = draftOf(fieldsFor(config.provider, config, true));
  expect(modelConfigSchema.parse(draft)).toEqual(config);
  expect(draft.keepKey).toBe(!config.cloudCredentials);
});

test("another provider gets neither the saved key nor the machine's credentials", () => {
  for (const provider of PROVIDER_NAMES.filter((name) => name !== "bedrock")) {
    const draft = draftOf(fieldsFor(provider, { ...bedrock, cloudCredentials: true }, true));
    expect(draft).toMatchObject({ keepKey: false, cloudCredentials: false, region: "", model: "" });
  }
});

test("the address follows the region, and a key that is out of sight is not sent", () => {
  const fields = {
    ...fieldsFor("bedrock", bedrock, true),
    region: "us-east-1",
    apiKey: "typed",
    cloudCredentials: true,
  };
  expect(modelConfigSchema.parse(draftOf(fields))).toMatchObject({
    baseUrl: "https://bedrock-runtime.us-east-1.amazonaws.com",
    apiKey: null,
  });
});
