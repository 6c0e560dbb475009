import { readAgentTurn, type AgentTurn } from "../agent-turn";
import type { Script, ScriptedReply } from "../model/script";

type Answer = (turn: AgentTurn) => ScriptedReply | undefined | Promise<ScriptedReply | undefined>;

export const finish = (summary = "Done.", confidence = 0.8) => ({ name: "finish", arguments: { summary, confidence } });

/** An `add_review_node` call: a confident P1 bug, unless `fields` say otherwise. */
export const addFinding = (title: string, fields: object = {}) => ({
  name: "add_review_node",
  arguments: {
    kind: "bug",
    priority: "P1",
    category: "correctness",
    title,
    body: `About: ${title}`,
    confidence: 0.9,
    ...fields,
  },
});

/** Answers a cross-check by taking one stance on every finding. */
export const answerAll =
  (stance: "confirm" | "dispute"): Answer =>
  ({ findings }) => ({
    calls: [
      ...findings.map(({ id }) => ({
        name: `${stance}_review_node`,
        arguments: { node_id: id, reason: `I ${stance} it.` },
      })),
      finish(),
    ],
  });

export const WRONG_KEY: ScriptedReply = {
  error: { status: 401, body: { error: { message: "Incorrect API key provided.", code: "invalid_api_key" } } },
};

/** A script by task. An agent with no answer of its own finishes at once, having found nothing. */
export function panelScript(answers: Partial<Record<AgentTurn["task"], Answer>> = {}): Script {
  return async (request) => {
    const turn = readAgentTurn(request);
    if (turn.task === "reply" && !answers.reply) return { text: "I see." };
    return (
      (await answers[turn.task]?.(turn)) ?? {
        calls: [finish(turn.task === "consolidate" ? "The walkthrough." : "Done.")],
      }
    );
  };
}

/** A `cast_vote` call. Any vote but PASS comes with one issue. */
export const castVote = (vote: string) => ({
  name: "cast_vote",
  arguments: {
    vote,
    reason: `I vote ${vote}.`,
    issues:
      vote === "PASS"
        ? []
        : [{ location: "pay.js:2", issue: "It is charged twice.", severity: "Critical", fix: "Charge once." }],
  },
});
