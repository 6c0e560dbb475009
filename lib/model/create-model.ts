import type { Model, ModelReply, ModelRequest } from "@/lib/ports/model";
import { createBackoff } from "./backoff";
import { chatWire } from "./chat-wire";
import type { ModelConfig } from "./config";
import { diagnose } from "./diagnose";
import { adapt, firstDialect, lasting, OptionalFields, without, type Dialect } from "./dialect";
import { completeUsage } from "./estimate-tokens";
import { Failure } from "./failure";
import { messagesWire } from "./messages-wire";
import { systemClock, type Clock } from "./pace";
import { ProviderLine } from "./provider-line";
import { responsesWire } from "./responses-wire";
import { senderFor } from "./sender";
import { rejectTruncated } from "./truncation";

const WIRES = { chat: chatWire, responses: responsesWire, messages: messagesWire };

/** `config.model` must be set: see `resolveModel`. Keep one per review, since it remembers what its server rejects. */
export function createModel(config: ModelConfig, clock: Clock = systemClock): Model {
  const line = new ProviderLine(config, clock);
  const endpoint = senderFor(config);
  let learned = firstDialect(config);

  async function attempt(request: ModelRequest, dialect: Dialect, optional: OptionalFields): Promise<ModelReply> {
    const wire = WIRES[dialect.api];
    const body = wire.encode(request, { model: config.model, effort: dialect.effort }, optional);
    const answer = await endpoint.send(wire.path, body, request.signal);
    line.noteAnswer(answer);
    const reply = wire.decode(answer, request);
    rejectTruncated(request, reply.usage.inputTokens, answer, config.provider);
    return { ...reply, usage: completeUsage(request, reply) };
  }

  function nextDialect(sent: Dialect, optional: string[], failure: Failure): Dialect | null {
    const { fault } = diagnose(failure, config);
    if (fault !== "bad_request" && fault !== "no_tools") return null;
    const adapted = adapt(sent, optional, failure, config);
    if (adapted || fault === "no_tools") return adapted;
    // Some servers do not say what they reject. One attempt with nothing optional finds out whether it was that.
    const mayBeOptional = optional.length > 0 && (failure.status === 400 || failure.status === 422);
    return mayBeOptional ? without(sent, optional) : null;
  }

  async function complete(request: ModelRequest): Promise<ModelReply> {
    const backOff = createBackoff(config, request.signal, request, clock);
    const initial = learned;
    let dialect = initial;
    for (;;) {
      const optional = new OptionalFields(dialect);
      try {
        const reply = await attempt(request, dialect, optional);
        // Only a dialect that worked is remembered, so one bad request cannot degrade the others.
        if (dialect !== initial) learned = lasting(dialect);
        return reply;
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const next = nextDialect(dialect, [...optional.sent], error);
        if (next) dialect = next;
        else await backOff(error);
      }
    }
  }

  return { name: config.model, complete: (request) => line.admit(request, () => complete(request)) };
}
