import { expect, it } from "vitest";
import { graphqlUrlOf, normalizeApiUrl, webUrlOf } from "./github-url";

it.each([
  ["", "https://api.github.com", "https://github.com"],
  [" GitHub.com/ ", "https://api.github.com", "https://github.com"],
  ["http://www.github.com/acme/shop", "https://api.github.com", "https://github.com"],
  ["https://api.github.com/", "https://api.github.com", "https://github.com"],
  ["acme.ghe.com", "https://api.acme.ghe.com", "https://acme.ghe.com"],
  ["https://api.acme.ghe.com", "https://api.acme.ghe.com", "https://acme.ghe.com"],
  ["git.example.com", "https://git.example.com/api/v3", "https://git.example.com"],
  ["https://git.example.com:8443/API/v3/", "https://git.example.com:8443/api/v3", "https://git.example.com:8443"],
  ["https://git.example.com/acme/shop/pull/1", "https://git.example.com/api/v3", "https://git.example.com"],
  ["localhost:4000", "http://localhost:4000/api/v3", "http://localhost:4000"],
])("finds the API and the web host of %j", (typed, api, web) => {
  expect(normalizeApiUrl(typed)).toBe(api);
  expect(normalizeApiUrl(api)).toBe(api);
  expect(webUrlOf(api)).toBe(web);
});

it.each(["not a host", "ftp://git.example.com", "https://user:secret@git.example.com"])("refuses %j", (typed) => {
  expect(() => normalizeApiUrl(typed)).toThrow("GitHub address");
});

it("finds GraphQL beside REST", () => {
  expect(graphqlUrlOf("https://api.github.com")).toBe("https://api.github.com/graphql");
  expect(graphqlUrlOf("https://git.example.com/api/v3")).toBe("https://git.example.com/api/graphql");
});
