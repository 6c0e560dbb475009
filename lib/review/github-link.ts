/** The parameter that tells the page to which a person returns from GitHub how linking went. */
export const LINK_OUTCOME_PARAM = "github-link";

export const LINK_PROBLEMS = {
  denied: "GitHub was not linked, because the authorization was declined.",
  stale: "That attempt to link GitHub has expired, was already used, or is someone else's. Try again.",
  "other-account": "That is not the GitHub account that you signed in with. Link that one.",
  taken: "Another person here already holds that GitHub account.",
  failed: "GitHub could not be linked. Try again; the server's log has the cause.",
};
export type LinkProblem = keyof typeof LINK_PROBLEMS;
export type LinkOutcome = "linked" | LinkProblem;
