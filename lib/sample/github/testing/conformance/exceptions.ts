// Where GitHub's description is wrong or silent. Each entry gives its reason.

/** GitHub's guides give these for any endpoint: a cached or moved thing, a bad token, a missing permission. */
export const GENERAL_STATUSES = [301, 304, 307, 401, 403, 404];

/** GitHub's page links and redirects name a repository by id, a form of path that the description lacks. */
export const REPOSITORY_BY_ID = /^\/repositories\/\d+/;

/** Fields that replace or join those of a named schema. */
export const CORRECTIONS: Record<string, Record<string, object>> = {
  // Users report that the 406 for a diff that is too large says why in `errors`, as a 422 does.
  "basic-error": { errors: { type: "array" } },
  // GitHub's errors repeat their status, which is described only for `basic-error`.
  "validation-error": { status: { type: "string" } },
  "validation-error-simple": { status: { type: "string" } },
  // Users report that it is null once a push has changed the line.
  "pull-request-review-comment": { line: { type: "integer", nullable: true } },
};
