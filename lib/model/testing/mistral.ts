import type { Script } from "@/lib/sample/model/script";
import { failing } from "./connect";

/** Checks a conversation as Mistral's API and then its chat template do. llama.cpp gives the template's refusal as a 500. */
export function withMistralTemplate(script: Script): Script {
  return (request) => {
    const { messages } = request;
    if (messages.some(({ role }, at) => role === "user" && messages[at - 1]?.role === "tool")) {
      return failing(400, "Unexpected role 'user' after role 'tool'", { type: "invalid_request_message_order" });
    }
    // The template passes over tool calls and their results.
    const counted = messages.filter(
      (each) => each.role === "user" || (each.role === "assistant" && !each.calls.length),
    );
    if (counted.some(({ text }) => text === "")) {
      return failing(400, "Assistant message must have either content or tool_calls, but not none.");
    }
    if (counted.some(({ role }, at) => (role === "user") !== (at % 2 === 0))) {
      return failing(500, "Jinja Exception: After the optional system message, conversation roles must alternate");
    }
    return script(request);
  };
}
