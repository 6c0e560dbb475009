import { describe, expect, it } from "vitest";
import { description, resolved, type Schema } from "@/lib/sample/github/testing/conformance/description";
import { commentEntry } from "./activity";
import * as responses from "./responses";

/** Without what is optional, and with null wherever that is allowed. */
function sparsest(value: unknown, given: Schema): unknown {
  const { nullable, items, properties, required = [] } = resolved(given);
  if (nullable) return null;
  if (items && Array.isArray(value)) return value.map((item) => sparsest(item, items));
  if (!properties || !value) return value;
  return Object.fromEntries(required.map((key) => [key, sparsest(Reflect.get(value, key), properties[key] ?? {})]));
}

describe.each([
  ["", responses.RepositoryResponse],
  ["/issues/{issue_number}", responses.IssueResponse],
  ["/issues/{issue_number}/comments", responses.CommentResponse.array()],
  ["/issues/comments", commentEntry("comments").array()],
  ["/pulls", responses.PullResponse.array()],
  ["/pulls/comments", commentEntry("inlineComments").array()],
  ["/pulls/{pull_number}", responses.PullResponse],
  ["/pulls/{pull_number}/commits", responses.CommitResponse.array()],
  ["/pulls/{pull_number}/files", responses.PatchResponse.array()],
  ["/pulls/{pull_number}/reviews", responses.ReviewResponse.array()],
  ["/pulls/{pull_number}/comments", responses.ReviewCommentResponse.array()],
  ["/commits/{ref}/check-runs", responses.CheckRunsResponse],
  ["/commits/{ref}/status", responses.StatusesResponse],
])("GET /repos/{owner}/{repo}%s", (path, ours) => {
  it("is read in GitHub's own example, and with no more than GitHub promises", () => {
    const answer = description.paths[`/repos/{owner}/{repo}${path}`]?.get?.responses[200];
    const { schema = {}, examples = {} } = answer?.content?.["application/json"] ?? {};
    const [first] = Object.values(examples).map((it) => resolved(it).value);
    // Some examples refer to another once more.
    const example = "$ref" in Object(first) ? resolved<{ value: unknown }>(Object(first)).value : first;
    expect(ours.safeParse(example).error).toBeUndefined();
    expect(ours.safeParse(sparsest(example, schema)).error).toBeUndefined();
  });
});
