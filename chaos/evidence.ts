import type { PassStatus } from "@/lib/review/pass";
import type { PlannedReview } from "./plan";

/** A request as the model saw it. */
export interface ModelCall {
  /** The same for two requests only if they ask for the same turn of the same conversation. */
  turn: string;
  /** Whether its reply, which bears a serial number, turned up in Postgres or in a later request. */
  recorded: boolean;
}

/** What the web app showed at one time. */
export interface Sighting {
  pass: number;
  status: PassStatus;
  problem: string | null;
  /** Null while it has none. */
  verdict: { outcome: string; incomplete: boolean } | null;
  /** Why reviewers left something unread. */
  unread: string[];
  filings: { title: string; author: string }[];
  opinions: { title: string; author: string; reason: string }[];
  /** The reviewers whose `finish` the model had sent by then. */
  finished: string[];
}

/** All that is known of one review, from outside the worker. Lists are oldest first. */
export interface Evidence {
  plan: PlannedReview;
  /** What its person was waiting for when the run ended; null once they saw it published. */
  awaited: string | null;
  calls: ModelCall[];
  sightings: Sighting[];
  /** The reviews on GitHub, each with the text of its inline comments. */
  published: { event: string | null; body: string; comments: string[] }[];
}
