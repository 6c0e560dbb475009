import type { Traffic } from "@/lib/sample/github/traffic";
import { description, jsonSchemaOf, problemsWith, resolved, type Operation } from "./description";
import { GENERAL_STATUSES, REPOSITORY_BY_ID } from "./exceptions";

const isParameter = (segment: string): boolean => segment.startsWith("{");

/** Those with fewer parameters first, so that `/pulls/comments` is not taken for a pull request. */
const TEMPLATES = Object.entries(description.paths)
  .map(([template, operations]) => ({ segments: template.split("/"), operations }))
  .sort((a, b) => a.segments.filter(isParameter).length - b.segments.filter(isParameter).length);

export function restProblems({ method, path, body, deliberate, answer }: Traffic): string[] {
  const { pathname, searchParams } = new URL(path, "http://127.0.0.1");
  const given = pathname.replace("/api/v3", "").replace(REPOSITORY_BY_ID, "/repos/owner/name").split("/");
  const template = TEMPLATES.find(
    ({ segments, operations }) =>
      method.toLowerCase() in operations &&
      segments.length === given.length &&
      segments.every((segment, index) => (isParameter(segment) ? given[index] : segment === given[index])),
  );
  const operation = template?.operations[method.toLowerCase()];
  if (!template || !operation) return deliberate ? [] : ["GitHub has no such endpoint"];

  const inPath = template.segments.flatMap((segment, index): [string, string][] =>
    isParameter(segment) ? [[segment.slice(1, -1), decodeURIComponent(given[index] ?? "")]] : [],
  );
  const ofRequest = [
    ...parameterProblems(operation, "path", new Map(inPath)),
    ...parameterProblems(operation, "query", new Map(searchParams)),
    ...bodyProblems(operation, body),
  ];
  return [...(deliberate ? [] : ofRequest), ...(answer ? answerProblems(operation, answer) : [])];
}

function parameterProblems(operation: Operation, place: "path" | "query", given: Map<string, string>): string[] {
  const known = (operation.parameters ?? []).map(resolved).filter((parameter) => parameter.in === place);
  const unknown = [...given.keys()].filter((name) => !known.some((parameter) => parameter.name === name));
  return [
    ...unknown.map((name) => `${place}.${name} is not a parameter of GitHub's`),
    ...known.flatMap(({ name, required, schema }) => {
      const text = given.get(name);
      if (text === undefined) return required ? [`${place}.${name} is missing`] : [];
      const isLiteral = resolved(schema).type !== "string" && /^(0|[1-9]\d*|true|false)$/.test(text);
      return problemsWith(`${place}.${name}`, isLiteral ? JSON.parse(text) : text, schema, "whole");
    }),
  ];
}

function bodyProblems({ requestBody }: Operation, body: string): string[] {
  if (body === "") return requestBody?.required ? ["the body is missing"] : [];
  const schema = jsonSchemaOf(requestBody);
  if (!schema) return body === "{}" ? [] : ["GitHub takes no body here"];
  return problemsWith("body", JSON.parse(body), schema, "whole");
}

function answerProblems({ responses }: Operation, { status, json }: NonNullable<Traffic["answer"]>): string[] {
  if (!responses[status]) return GENERAL_STATUSES.includes(status) ? [] : [`GitHub never answers ${status} here`];
  const schema = jsonSchemaOf(responses[status]);
  return schema && json !== "" ? problemsWith("answer", JSON.parse(json), schema, "part") : [];
}

export function deliveryProblems(event: string, payload: { action?: string }): string[] {
  const webhook = description["x-webhooks"][`${event}-${payload.action}`.replaceAll("_", "-")];
  const schema = jsonSchemaOf(webhook?.post.requestBody);
  if (!schema) return ["GitHub has no such event"];
  return problemsWith("payload", JSON.parse(JSON.stringify(payload)), schema, "part");
}
