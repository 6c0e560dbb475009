import { AppError } from "@/lib/app-error";
import type { Documents } from "./documents";
import { asList, asObject, declaredEntries, type JsonObject } from "./json";

const MAX_WAYS = 1_000;
const SWAGGER_FLOWS: Record<string, string> = { application: "clientCredentials", accessCode: "authorizationCode" };

/** One way to authenticate: all the credentials and scopes that it needs. */
export type Access = string[];

/** A scheme is known by what a client sends, so renaming one changes nothing. */
export function readSecurity(requirements: unknown, root: JsonObject, documents: Documents): Access[] {
  const schemes = documents.resolve(root.securityDefinitions ?? documents.resolve(root.components).securitySchemes);
  const ways = asList(requirements).flatMap((requirement) =>
    Object.entries(asObject(requirement)).reduce<Access[]>(
      (partial, [name, scopes]) => {
        const credentials = credentialsOf(name, documents.resolve(schemes[name]));
        if (credentials.length * partial.length > MAX_WAYS) {
          throw new AppError(
            "too_large",
            `Its security schemes combine in over ${MAX_WAYS} ways. Require fewer at once.`,
          );
        }
        return credentials.flatMap((credential) =>
          partial.map((needs) =>
            [...new Set([...needs, credential, ...asList(scopes).map((scope) => `scope \`${scope}\``)])].sort(),
          ),
        );
      },
      [[]],
    ),
  );
  return ways.length > 0 ? ways : [[]];
}

/** The ways to authenticate in the first list that the second no longer accepts. */
export function lostAccess(before: Access[], after: Access[]): Access[] {
  return before.filter((held) => !after.some((needs) => needs.every((need) => held.includes(need))));
}

export function describeAccess(ways: Access[]): string {
  return [...new Set(ways.map((needs) => needs.join(" and ") || "no credentials"))].sort().join(", or ");
}

/** Any one of these satisfies the scheme. */
function credentialsOf(name: string, scheme: JsonObject): string[] {
  switch (scheme.type) {
    case "apiKey":
      return [
        `an API key in ${scheme.in} \`${scheme.in === "header" ? String(scheme.name).toLowerCase() : scheme.name}\``,
      ];
    case "basic":
    case "http":
      return [`HTTP ${String(scheme.scheme ?? "basic").toLowerCase()}`];
    case "oauth2": {
      const flows = scheme.flow ? [String(scheme.flow)] : declaredEntries(scheme.flows).map(([flow]) => flow);
      return flows.length > 0 ? flows.map((flow) => `OAuth (${SWAGGER_FLOWS[flow] ?? flow})`) : ["OAuth"];
    }
    default:
      return [String(scheme.type ?? name)];
  }
}
