import type { AgentTurn } from "../agent-turn";
import type { ScriptedReply } from "../model/script";

type Call = { name: string; arguments: object };

export const editFile = (path: string, old_text: string, new_text: string): Call => ({
  name: "edit_file",
  arguments: { path, old_text, new_text },
});

export const submitFix = (title = "Fix the finding", body = "It removes the cause."): Call => ({
  name: "submit_fix",
  arguments: { title, body },
});

export const judgePatch = (verdict: "accept" | "object", reason = `I ${verdict}.`): ScriptedReply => ({
  calls: [{ name: "judge_patch", arguments: { verdict, reason } }],
});

/**
 * Answers for `panelScript`: the coder makes these calls, and the second agent accepts.
 *
 * @param test the arguments of the prover's `try_test`. Without them it writes no test
 */
export function fixAnswers(edits: Call[], test?: object) {
  return {
    prove: ({ turn }: AgentTurn): ScriptedReply => ({
      calls: [
        test && turn === 1
          ? { name: "try_test", arguments: test }
          : { name: "submit_proof", arguments: test ? {} : { cannot: "It cannot be tested." } },
      ],
    }),
    fix: ({ turn }: AgentTurn): ScriptedReply => ({ calls: turn === 1 && edits.length > 0 ? edits : [submitFix()] }),
    read_patch: (): ScriptedReply => judgePatch("accept"),
  };
}
