import { effectOf, type Difference } from "./direction";
import { BASE64, BINARY, isTighter, schemaFingerprint, type Limit, type Variant } from "./schema";

/** Formats that hold every value of the one before. */
const WIDER_FORMATS = ["format: int32 → format: int64", "format: float → format: double"];

export function diffConstraints(before: Variant, after: Variant): Difference[] {
  return [diffValues, diffLimits, diffRules, diffConditions].flatMap((diff) => diff(before, after));
}

function diffValues({ values: before }: Variant, { values: after }: Variant): Difference[] {
  if (!before) return after ? [{ text: `is now limited to ${after.join(", ")}`, effect: "narrows" }] : [];
  if (!after) return [{ text: "is no longer limited to a list of values", effect: "widens" }];
  return [
    ...without(before, after).map((value): Difference => ({ text: `can no longer be ${value}`, effect: "narrows" })),
    ...without(after, before).map((value): Difference => ({ text: `can now be ${value}`, effect: "widens" })),
  ];
}

function diffLimits(before: Variant, after: Variant): Difference[] {
  const show = (limit: Limit): string => `${limit.value}${limit.exclusive ? " (exclusive)" : ""}`;
  return [...new Set([...before.limits.keys(), ...after.limits.keys()])].flatMap((keyword): Difference[] => {
    const old = before.limits.get(keyword);
    const now = after.limits.get(keyword);
    if (!old) return now ? [{ text: `now has a ${keyword} of ${show(now)}`, effect: "narrows" }] : [];
    if (!now) return [{ text: `no longer has a ${keyword} of ${show(old)}`, effect: "widens" }];
    if (show(old) === show(now)) return [];
    const text = `changed its ${keyword} from ${show(old)} to ${show(now)}`;
    return [{ text, effect: isTighter(keyword, now, old) ? "narrows" : "widens" }];
  });
}

function diffRules(before: Variant, after: Variant): Difference[] {
  const keywordOf = (rule: string): string => rule.slice(0, rule.indexOf(":"));
  const [had, has] = [rulesBeside(before, after), rulesBeside(after, before)];
  const added = new Set(without(has, had).sort());
  const differences = without(had, has)
    .sort()
    .map((old): Difference => {
      const now = [...added].find((rule) => keywordOf(rule) === keywordOf(old));
      // Lifting the ban on other fields only allows what adding a field does.
      const lifted = old.startsWith("additionalProperties") ? "harmless" : "widens";
      if (!now) return { text: `no longer has \`${old}\``, effect: lifted };
      added.delete(now);
      const effect = effectOf(old, now, includes);
      return { text: `changed from \`${old}\` to \`${now}\``, effect };
    });
  return [
    ...differences,
    ...[...added].map((rule): Difference => ({ text: `now has \`${rule}\``, effect: "narrows" })),
  ];
}

/** OpenAPI 3.0 cannot state the media type of bytes in a schema, so one that appears with 3.1 is not a change. */
function rulesBeside({ rules }: Variant, other: Variant): string[] {
  const namesMedia = (rule: string): boolean => rule.startsWith("contentMediaType:");
  const isBytes = other.rules.has(BINARY) || other.rules.has(BASE64);
  if (!isBytes || [...other.rules].some(namesMedia) || ![...rules].some(namesMedia)) return [...rules];
  return [...new Set([...rules].filter((rule) => !namesMedia(rule))).add(rules.has(BASE64) ? BASE64 : BINARY)];
}

function includes(wide: string, narrow: string): boolean {
  const step = (rule: string): number => Number(rule.replace("multipleOf: ", ""));
  return WIDER_FORMATS.includes(`${narrow} → ${wide}`) || Number.isInteger(step(narrow) / step(wide));
}

function diffConditions(before: Variant, after: Variant): Difference[] {
  return [...new Set([...before.conditions.keys(), ...after.conditions.keys()])].flatMap((keyword): Difference[] => {
    const [old, detail] = [before, after].map(({ conditions }) => {
      const condition = conditions.get(keyword);
      return condition && schemaFingerprint(condition);
    });
    if (old === detail) return [];
    if (!old) return [{ text: `gained the condition \`${keyword}\``, effect: "narrows", detail }];
    if (!detail) return [{ text: `lost the condition \`${keyword}\``, effect: "widens" }];
    return [{ text: `changed its condition \`${keyword}\``, effect: "breaks", detail }];
  });
}

function without(values: Iterable<string>, others: Iterable<string>): string[] {
  const excluded = new Set(others);
  return [...values].filter((value) => !excluded.has(value));
}
