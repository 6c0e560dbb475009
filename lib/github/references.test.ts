import { describe, expect, it } from "vitest";
import { parsePullRef, parseRepoRef } from "./references";

const github = { apiUrl: "https://api.github.com" };
const shop = { owner: "acme", name: "shop.js" };

describe("parsePullRef", () => {
  it.each([
    "https://github.com/acme/shop.js/pull/12",
    "https://github.com/acme/shop.js/pull/12/files?w=1#diff-1",
    "https://github.com/acme/shop.js/pull/12#issuecomment-5",
    "https://github.com/acme/shop.js/pull/12.diff",
    "\uFEFF HTTP://WWW.GitHub.com/acme/shop.js/pull/12/\r\n",
    "github.com/acme/shop.js/pull/12",
    "acme/shop.js#12",
    "acme/shop.js #12",
  ])("reads %j", (text) => {
    expect(parsePullRef(text, github)).toEqual({ ...shop, number: 12 });
  });

  it.each(["12", "#12"])("reads %s only where the repository is known", (text) => {
    expect(parsePullRef(text, { ...github, defaultRepo: shop })).toEqual({ ...shop, number: 12 });
    expect(() => parsePullRef(text, github)).toThrow("owner/repo#12");
  });

  it.each([
    "https://other.example/github.com/acme/shop/pull/12",
    "other.example/github.com/acme/shop/pull/12",
    "https://github.com.other.example/acme/shop/pull/12",
    "https://github.com@other.example/acme/shop/pull/12",
    "https://github.com:8443/acme/shop/pull/12",
  ])("refuses %s, which is on another host", (text) => {
    expect(() => parsePullRef(text, github)).toThrow("the connected GitHub is github.com");
  });

  it.each(["", "0", "acme/shop", "acme/..#1", "acme/shop#99999999999", "https://github.com/acme/shop/issues/12"])(
    "refuses %j",
    (text) => expect(() => parsePullRef(text, { ...github, defaultRepo: shop })).toThrow("not a pull request"),
  );

  it("tells servers on one machine apart by port", () => {
    const local = { apiUrl: "http://127.0.0.1:4000/api/v3" };
    expect(parsePullRef("http://127.0.0.1:4000/acme/shop.js/pull/3", local)).toEqual({ ...shop, number: 3 });
    expect(() => parsePullRef("http://127.0.0.1:4001/acme/shop.js/pull/3", local)).toThrow("127.0.0.1:4001");
  });
});

describe("parseRepoRef", () => {
  it.each([
    "acme/shop.js",
    "acme/shop.js.git",
    "https://github.com/acme/shop.js/tree/main/lib",
    "https://user:secret@github.com/acme/shop.js.git",
    "git@github.com:acme/shop.js.git\n",
    "ssh://git@ssh.github.com:443/acme/shop.js.git",
  ])("reads %j", (text) => expect(parseRepoRef(text, github)).toEqual(shop));

  it("refuses another host without repeating a password", () => {
    expect(() => parseRepoRef("git@other.example:acme/shop.git", github)).toThrow("on other.example");
    expect(() => parseRepoRef("https://user:secret@other.example/acme/shop", github)).toThrow(/^(?!.*secret)/);
  });

  it.each(["", "shop", "acme/my shop", "/srv/git/shop.git", "../acme/shop", "file:///acme/shop"])(
    "refuses %j",
    (text) => {
      expect(() => parseRepoRef(text, github)).toThrow("not a repository");
    },
  );
});
