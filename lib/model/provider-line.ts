import pLimit, { type LimitFunction } from "p-limit";
import { z } from "zod";
import { env } from "@/lib/config/env";
import { providerOf } from "@/lib/config/provider-limits";
import { waitOffTheClock, type ModelRequest } from "@/lib/ports/model";
import { inTurn } from "@/lib/util/in-turn";
import type { ModelConfig } from "./config";
import { paceOf, type Clock } from "./pace";

const ollamaSchema = z.object({ system_fingerprint: z.literal("fp_ollama") });

export function isFromOllama(answer: unknown): boolean {
  return ollamaSchema.safeParse(answer).success;
}

const seatsByProvider = new Map<string, LimitFunction>();

/**
 * Keeps this process's requests within a provider's limit and its account's pace. On the command line there is no other
 * process; in the app, `ProviderQueue` shares out the same limit among the workers first.
 */
export class ProviderLine {
  private isOllama = false;

  constructor(
    private readonly config: ModelConfig,
    private readonly clock: Clock,
  ) {}

  /** Ollama on a port that is not its own is known by its first answer. */
  noteAnswer(answer: unknown): void {
    this.isOllama ||= isFromOllama(answer);
  }

  async admit<Reply>(request: ModelRequest, send: () => Promise<Reply>): Promise<Reply> {
    const seats = this.seats();
    const pace = paceOf(this.config, this.clock);
    let leave = (): void => undefined;
    const left = new Promise<void>((resolve) => (leave = resolve));
    const seated = new Promise<void>((sit, giveUp) => {
      inTurn(seats, request.signal, () => {
        sit();
        return left;
      }).catch(giveUp);
    });
    try {
      await waitOffTheClock(request, seated, "turn");
      if (pace.isSlowed) await waitOffTheClock(request, pace.turn(request.signal), "rate_limit");
      const reply = await send();
      pace.noteServed();
      return reply;
    } finally {
      leave();
    }
  }

  private seats(): LimitFunction {
    const { provider, limit } = providerOf(this.config.baseUrl, env("CONTROL_CENTER_PROVIDER_REQUESTS"), this.isOllama);
    const key = `${provider}=${limit}`;
    const seats = seatsByProvider.get(key) ?? pLimit(limit);
    seatsByProvider.set(key, seats);
    return seats;
  }
}
