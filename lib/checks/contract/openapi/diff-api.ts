import { setImmediate } from "node:timers/promises";
import { AppError } from "@/lib/app-error";
import type { ApiChange } from "@/lib/checks/contract/comparison";
import { SchemaDiffer } from "./diff-schema";
import { addition, deprecatedDifference, isBreaking, REMOVAL, requiredDifference, type Difference } from "./direction";
import type { Api, Content, Operation, Parameter } from "./read-api";
import type { Schema } from "./schema";
import { describeAccess, lostAccess } from "./security";

const MAX_CHANGES = 50_000;
const ADDED: Difference = { text: "was added", effect: "harmless" };

type Change = Omit<ApiChange, "location">;

interface Differs {
  request: SchemaDiffer;
  response: SchemaDiffer;
}

export async function diffApi(before: Api, after: Api, signal: AbortSignal): Promise<ApiChange[]> {
  const incoming = {
    request: new SchemaDiffer("sent", "readOnly"),
    response: new SchemaDiffer("received", "writeOnly"),
  };
  const outgoing = {
    request: new SchemaDiffer("received", "writeOnly"),
    response: new SchemaDiffer("sent", "readOnly"),
  };
  const changes = diffBasePaths(before.basePaths, after.basePaths);
  for (const [, old, now] of align(before.operations, after.operations)) {
    // Comparing holds the thread, so other work and a cancellation get their turn between operations.
    await setImmediate();
    signal.throwIfAborted();
    const location = now?.location ?? old?.location ?? "";
    const found =
      old && now
        ? diffOperation(old, now, now.outgoing ? outgoing : incoming)
        : say("endpoint", [now ? ADDED : REMOVAL], incoming.request);
    for (const change of found) changes.push({ ...change, location });
    if (changes.length > MAX_CHANGES) {
      throw new AppError("too_large", `It has over ${MAX_CHANGES} changes. Split the change into smaller ones.`);
    }
  }
  return changes;
}

function diffBasePaths(before: string[], after: string[]): ApiChange[] {
  if (before.length === 0 || after.length === 0 || before.join() === after.join()) return [];
  const description = `The base path changed from ${before.join(", ")} to ${after.join(", ")}.`;
  return [{ location: "Servers", description, breaking: before.some((path) => !after.includes(path)) }];
}

function diffOperation(before: Operation, after: Operation, { request, response }: Differs): Change[] {
  const own = deprecatedDifference(before.deprecated, after.deprecated);
  if (before.operationId !== after.operationId) {
    const text = `changed its operationId from ${before.operationId ?? "none"} to ${after.operationId ?? "none"}`;
    own.push({ text, effect: "harmless" });
  }
  const had = describeAccess(before.security);
  const needs = describeAccess(after.security);
  if (had !== needs) {
    const effect = lostAccess(before.security, after.security).length > 0 ? "breaks" : "harmless";
    own.push({ text: `now takes ${needs}; it took ${had}`, effect });
  }
  return [
    ...say("endpoint", own, request),
    ...diffParameters(before.parameters, after.parameters, request),
    ...diffBody(before.body, after.body, request),
    ...align(before.responses, after.responses).flatMap(([status, old, now]) =>
      old && now
        ? [
            ...diffParameters(old.headers, now.headers, response),
            ...diffContent(`${status} response`, old.content, now.content, response),
          ]
        : say(`${status} response`, [now ? ADDED : REMOVAL], response),
    ),
  ];
}

function diffBody(before: Operation["body"], after: Operation["body"], differ: SchemaDiffer): Change[] {
  if (!after) return before ? say("request body", [REMOVAL], differ) : [];
  if (!before) return say("request body", [addition(after.required, differ.direction)], differ);
  return [
    ...say("request body", requiredDifference(before.required, after.required), differ),
    ...diffContent("request body", before.content, after.content, differ),
  ];
}

function diffParameters(before: Map<string, Parameter>, after: Map<string, Parameter>, differ: SchemaDiffer): Change[] {
  return align(before, after).flatMap(([, old, now]) => {
    if (!now) return old ? say(old.label, [REMOVAL], differ) : [];
    if (!old) return say(now.label, [addition(now.required, differ.direction)], differ);
    const own = [
      ...requiredDifference(old.required, now.required),
      ...deprecatedDifference(old.deprecated, now.deprecated),
    ];
    if (old.style !== now.style)
      own.push({ text: `changed style from ${old.style} to ${now.style}`, effect: "breaks" });
    if (old.allowsEmpty && !now.allowsEmpty) own.push({ text: "can no longer be empty", effect: "narrows" });
    if (!old.allowsEmpty && now.allowsEmpty) own.push({ text: "can now be empty", effect: "widens" });
    return [...say(old.label, own, differ), ...diffSchemas(old.label, old.schema, now.schema, differ)];
  });
}

/** The media type goes unnamed in a change to a field, so that the same change in JSON and in XML is decided once. */
function diffContent(subject: string, before: Content, after: Content, differ: SchemaDiffer): Change[] {
  return align(before, after).flatMap(([type, old, now]) => {
    if (!old) return say(`media type ${type} of the ${subject}`, [ADDED], differ);
    const successor = now ?? [...after].find(([other]) => servesFor(other, type, differ))?.[1];
    if (successor) return diffSchemas(subject, old, successor, differ);
    return say(`media type ${type} of the ${subject}`, [REMOVAL], differ);
  });
}

/** A wider type still takes what clients send, and a narrower one is still what they expect. */
function servesFor(type: string, old: string, { direction }: SchemaDiffer): boolean {
  const [wide, narrow] = direction === "sent" ? [type, old] : [old, type];
  return [narrow.replace(/;.*/, ""), narrow.replace(/\/.*/, "/*"), "*/*"].includes(wide);
}

function diffSchemas(subject: string, before: Schema, after: Schema, differ: SchemaDiffer): Change[] {
  return differ.diff(before, after).flatMap(({ field, variant, ...difference }) => {
    const named = field ? `field \`${field.replace(/^\./, "")}\` of the ${subject}` : subject;
    return say(variant ? `${named} (as \`${variant}\`)` : named, [difference], differ);
  });
}

function say(subject: string, differences: Difference[], { direction }: SchemaDiffer): Change[] {
  return differences.map(({ text, effect, detail }) => ({
    description: `The ${subject} ${text}.`,
    breaking: isBreaking(effect, direction),
    detail,
  }));
}

function align<T>(before: Map<string, T>, after: Map<string, T>): [string, T | undefined, T | undefined][] {
  return [...new Set([...before.keys(), ...after.keys()])].map((key) => [key, before.get(key), after.get(key)]);
}
