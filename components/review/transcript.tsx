import type { ReactNode } from "react";
import { z } from "zod";
import { CodeBlock } from "@/components/ui/code-block";
import { Fold } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import type { AssistantMessage, Message, ToolCall } from "@/lib/ports/model";
import { plural } from "@/lib/util/format";

const SHORT_TEXT = 300;

export function Transcript({ messages }: { messages: Message[] }): ReactNode {
  let turn = 0;
  return (
    <ol aria-label="Messages" className="flex flex-col gap-2">
      {messages.map((message, index) => {
        if (message.role === "tool") return null;
        return (
          <li key={index}>
            {message.role === "assistant" ? (
              <Turn number={++turn} message={message} later={messages.slice(index + 1)} />
            ) : (
              <Text label={message.role === "system" ? "System prompt" : "Prompt"} text={message.text} />
            )}
          </li>
        );
      })}
    </ol>
  );
}

function Turn({ number, message, later }: { number: number; message: AssistantMessage; later: Message[] }): ReactNode {
  // Some providers use the same call id in every turn, so a call's result is the first one after it.
  const resultOf = ({ id }: ToolCall): Message | undefined =>
    later.find((other) => other.role === "tool" && other.callId === id);
  return (
    <div className="mt-2 flex flex-col gap-2">
      <h3 className="text-xs font-medium text-muted">Turn {number}</h3>
      {message.text && <Markdown>{message.text}</Markdown>}
      {message.calls.map((call, index) => (
        <Call key={index} call={call} result={resultOf(call)?.text} />
      ))}
    </div>
  );
}

function Call({ call, result }: { call: ToolCall; result: string | undefined }): ReactNode {
  return (
    <div className="flex flex-col gap-1.5 border-l-2 pl-3">
      <p className="font-mono text-xs/5 font-semibold wrap-anywhere">{call.name}</p>
      <dl className="grid grid-cols-[7.5rem_1fr] gap-x-3 text-xs/5 max-sm:grid-cols-1">
        {argumentsOf(call).map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="font-mono wrap-anywhere text-muted">{name}</dt>
            <dd className={`min-w-0 wrap-anywhere whitespace-pre-wrap ${/code|path/.test(name) ? "font-mono" : ""}`}>
              {typeof value === "string" ? value : JSON.stringify(value)}
            </dd>
          </div>
        ))}
      </dl>
      {result !== undefined && <Text label="Result" text={result} />}
    </div>
  );
}

/** A model's arguments may be anything; what is no JSON object is shown as it was written. */
function argumentsOf(call: ToolCall): [string, unknown][] {
  try {
    return Object.entries(z.looseObject({}).parse(JSON.parse(call.arguments)));
  } catch {
    return [["arguments", call.arguments]];
  }
}

function Text({ label, text }: { label: string; text: string }): ReactNode {
  const summary = (
    <>
      <span className="text-fg">{label}</span>{" "}
      <span className="text-xs tabular-nums">{plural(text.split("\n").length, "line")}</span>
    </>
  );
  return (
    <Fold summary={summary} defaultOpen={text.length <= SHORT_TEXT}>
      <CodeBlock>{text}</CodeBlock>
    </Fold>
  );
}
