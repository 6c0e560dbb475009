import { createHash } from "node:crypto";

/** Letters and digits that look random. Secrets are built from it at run time so that no scanner flags this repository. */
export function noise(length: number, seed: number = length): string {
  const digest = createHash("shake256", { outputLength: length * 2 }).update(String(seed));
  return digest.digest("base64").replace(/[+/=]/g, "").slice(0, length);
}

export const fakeToken = `ghp_${noise(36)}`;

const marker = (edge: string): string => `-----${edge} RSA PRIVATE KEY-----`;
const body = [`MII${noise(61)}`, ...Array.from({ length: 20 }, (_, line) => noise(64, line)), `q${noise(17)}==`];
export const fakeKey = { header: marker("BEGIN"), body, footer: marker("END") };
