import { buildSchema, graphqlSync, type GraphQLError, type GraphQLSchema } from "graphql";
import { z } from "zod";
import { authenticate, bearerOf, signedIn } from "@/lib/sample/github/access";
import { rootFor } from "@/lib/sample/github/graphql/root";
import { SCHEMA } from "@/lib/sample/github/graphql/schema";
import { Refusal } from "@/lib/sample/github/replies";
import { parseBody, type Route } from "./route";

const Operation = z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()).nullish() });
const ERROR_TYPES: Record<number, string> = { 403: "FORBIDDEN", 404: "NOT_FOUND" };

let schema: GraphQLSchema | undefined;

/** As on GitHub, a refusal comes inside a 200, beside the fields that could be answered. */
export const graphql: Route = {
  method: "POST",
  paths: ["/api/graphql"],
  writes: true,
  handle({ state, request, body }) {
    const caller = signedIn(authenticate(state, bearerOf(request)));
    const { query, variables } = parseBody(Operation, body);
    const { data, errors } = graphqlSync({
      schema: (schema ??= buildSchema(SCHEMA)),
      source: query,
      variableValues: variables,
      rootValue: rootFor(state, caller),
    });
    return Response.json({ data, errors: errors?.map(errorJson) });
  },
};

function errorJson({ originalError, message, path, locations }: GraphQLError): object {
  const type = originalError instanceof Refusal ? ERROR_TYPES[originalError.status] : undefined;
  return { type, message, path, locations };
}
