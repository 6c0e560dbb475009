import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { AppError } from "@/lib/app-error";
import { checkoutOf, checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { fixtureRepo } from "@/lib/git/testing/fixture-repo";
import type { Checkout } from "@/lib/ports/checkout";
import type { OpenSandbox } from "@/lib/ports/sandbox";
import { parseRepositoryConfig } from "@/lib/rules/repository-config";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { chromiumOnPath } from "@/scripts/browser.mjs";
import { checkVisual } from "./check-visual";
import { compareImages } from "./compare-images";

function png({ width = 4, height = 4, dots = 0, deflateLevel = 9 } = {}) {
  const image = new PNG({ width, height });
  image.data.fill(255);
  for (let dot = 0; dot < dots; dot++) image.data[dot * 4] = 254;
  return PNG.sync.write(image, { deflateLevel });
}

const switchedOff: OpenSandbox = () => Promise.reject(new AppError("not_configured", "Switch it on."));
const real: OpenSandbox = () => openSandbox({ cacheKey: "visual" });

async function check(checkout: Checkout, sandbox = switchedOff) {
  const saved = new Map<string, Uint8Array>();
  const saveArtifact = async (name: string, bytes: Uint8Array) => void saved.set(name, bytes);
  return { ...(await checkVisual({ checkout, sandbox, saveArtifact, signal: new AbortController().signal })), saved };
}

test("changed snapshots are compared by their pixels, and only real images are saved", async () => {
  const huge = png();
  huge.writeUInt32BE(2 ** 30, 16);
  const changes = {
    "a.spec.ts-snapshots/dots.png": png({ dots: 3 }),
    "ui/__screenshots__/encoded.png": png({ deflateLevel: 0 }),
    "ui/__screenshots__/huge.png": huge,
    "ui/__screenshots__/page.png": "<svg onload='alert(1)'/>",
    "ui/__screenshots__/removed.PNG": null,
    "ui/__screenshots__/resized.png": png({ width: 5, height: 3 }),
    "public/logo.png": png({ dots: 1 }),
  };
  const base = Object.fromEntries(Object.keys(changes).map((path) => [path, png()]));
  const { examined, items, gaps, saved } = await check(await checkoutOfChange(base, changes));

  expect(items).toMatchObject([
    { path: "a.spec.ts-snapshots/dots.png", difference: { changedPixels: 3, totalPixels: 16 } },
    { path: "ui/__screenshots__/huge.png", difference: null },
    { path: "ui/__screenshots__/removed.PNG", after: null, difference: null },
    { path: "ui/__screenshots__/resized.png", difference: { changedPixels: 7, totalPixels: 19 } },
  ]);
  expect([examined, gaps]).toMatchObject([5, [{ text: expect.stringContaining("page.png was not compared") }]]);
  for (const name of saved.keys()) expect(name).toMatch(/^visual\/[0-9a-f]{64}\.png$/);
});

test("an item's id follows the pixels and not their encoding", async () => {
  const idOf = async (after: Buffer) =>
    (await compareImages({ path: "a.png", source: "render", before: png(), after }, { saveArtifact: async () => {} }))
      ?.id;
  expect(await idOf(png({ dots: 1, deflateLevel: 0 }))).toBe(await idOf(png({ dots: 1 })));
  expect(await idOf(png({ dots: 2 }))).not.toBe(await idOf(png({ dots: 1 })));
});

test("no sandbox and ignored settings are gaps, whose ids follow the contents", async () => {
  const repo = fixtureRepo({ ".control-center.yml": "visual:\n  render: make\n" });
  repo.branch("change");
  const gapsAfter = async (text: string) => {
    repo.commit({ "page.html": text });
    return (await check(await checkoutOf(repo))).gaps;
  };
  const first = await gapsAfter("one");
  expect(first).toMatchObject([{ text: "No screenshots were compared. Switch it on." }]);
  expect(await gapsAfter("one")).toEqual(first);
  expect((await gapsAfter("two"))[0].id).not.toBe(first[0].id);

  const mistaken = await check(await checkoutOfChange({ ".control-center.yml": "visual:\n  rendr: make" }, { a: "a" }));
  expect(mistaken).toMatchObject({ examined: 0, gaps: [{ text: expect.stringContaining("has a mistake") }] });
});

test.each([
  ["visual:", { value: { setup: null, visual: { render: null, output: "screenshots", snapshots: [] } } }],
  ["test: make\nvisual: { render: make, output: ./a/b/ }", { value: { test: "make", visual: { output: "a/b" } } }],
  ["visual: { render: make, output: a/.. }", { mistakes: [expect.stringContaining("inside the repository")] }],
  ["visual: { output: a }", { mistakes: ["line 1: visual.output: needs a render command to fill it"] }],
  ["setup: [a, b]", { mistakes: [expect.stringContaining("setup: must be one shell command")] }],
])("the settings %j", (text, expected) => {
  expect(parseRepositoryConfig(text)).toMatchObject(expected);
});

test.runIf(hasSandbox)("a render that fails midway is a gap, and what it left out is not called removed", async () => {
  const base = {
    ".control-center.yml": "visual:\n  render: cp a.png b.png screenshots",
    "a.png": png(),
    "b.png": png(),
  };
  expect(await check(await checkoutOfChange(base, { "a.png": png({ dots: 1 }), "b.png": null }), real)).toMatchObject({
    examined: 1,
    items: [{ path: "a.png", source: "render", difference: { changedPixels: 1 } }],
    gaps: [{ text: expect.stringMatching(/^On the head, the render command exited with code 1[^]*b\.png/) }],
  });
});

test.runIf(hasSandbox)("a render gets the setup that an admin saved", async () => {
  const base = { ".control-center.yml": "visual:\n  render: cp built.png screenshots", "a.png": png() };
  const saved = { setup: "cp a.png built.png", test: null };
  expect(
    await check(await checkoutOfChange(base, { b: "b" }), () => openSandbox({ cacheKey: "visual", saved })),
  ).toMatchObject({ examined: 1, gaps: [] });
});

test.runIf(hasSandbox && chromiumOnPath()?.startsWith("/usr/"))("Chromium renders a page's text", async () => {
  const render = `${chromiumOnPath()} --headless --no-sandbox --disable-gpu --window-size=400,300 --screenshot=screenshots/page.png file://$PWD/page.html`;
  const base = { ".control-center.yml": `visual:\n  render: ${render}`, "page.html": "<h1>Pay</h1>" };
  expect(await check(await checkoutOfChange(base, { "page.html": "<h1>Buy</h1>" }), real)).toMatchObject({
    items: [{ path: "page.png", difference: { totalPixels: 120_000 } }],
    gaps: [],
  });
});
