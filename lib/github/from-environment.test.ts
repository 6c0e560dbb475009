import { expect, it } from "vitest";
import { gitHubConfigFromEnvironment as configFrom } from "./from-environment";

it("is anonymous on github.com by default", () => {
  expect(configFrom({ GITHUB_API_URL: "" })).toEqual({
    apiUrl: "https://api.github.com",
    credentials: { kind: "anonymous" },
  });
});

it("prefers GH_TOKEN unless it is blank", () => {
  expect(configFrom({ GH_TOKEN: "a\r", GITHUB_TOKEN: "b" }).credentials).toEqual({ kind: "token", token: "a" });
  expect(configFrom({ GH_TOKEN: " ", GITHUB_TOKEN: "b" }).credentials).toEqual({ kind: "token", token: "b" });
});

it("completes an Enterprise host, and takes a loopback root as it is", () => {
  expect(configFrom({ GITHUB_API_URL: "git.example.com" }).apiUrl).toBe("https://git.example.com/api/v3");
  expect(configFrom({ GITHUB_API_URL: "http://127.0.0.1:4000/" }).apiUrl).toBe("http://127.0.0.1:4000");
});
