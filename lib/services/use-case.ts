import type { z } from "zod";
import type { Subject } from "@/lib/db/announce";

export type Role = "admin" | "member" | "viewer";
export type Permission = "read" | "review" | "triage" | "publish" | "admin";
/** The permissions that an API token can hold. */
export type Scope = Exclude<Permission, "admin">;

/** The settings that tie a workspace to what lies outside it: services, code, people and other workspaces. */
export type SetupPart = "connections" | "models" | "repositories" | "members" | "workspaces";

/** Who holds a session, before any workspace is chosen. */
export interface SignedInUser {
  id: string;
  name: string;
  /** Set when an admin's link signed them in: the session, and the ids of the only workspaces that it opens. */
  confinement?: { sessionId: string; workspaceIds: string[] };
}

/** Who is calling, as the server established it. No input can claim any of this. */
export interface Caller {
  workspaceId: string;
  userId: string;
  actorId: string;
  name: string;
  role: Role;
  /** Set when the person is there, in a session. Work that only has their rights, such as a pipeline, lacks it. */
  inPerson?: true;
  /** Set when the session came from a link that an admin made, and so must reach nothing beyond this workspace. */
  confined?: true;
  /** The ids of the workspaces that such a session opens, each by a link of its own. */
  opens?: string[];
  /** The id of such a session. */
  linkSessionId?: string;
  /** Set when an API token speaks for the person. It allows only what both its scopes and their role do. */
  token?: { name: string; scopes: Scope[] };
}

export interface UseCase<Kind extends "query" | "command", Input extends z.ZodType, Output> {
  kind: Kind;
  permission: Permission;
  /** The part of the workspace's setup that it changes or tries out. It is refused where the setup is fixed. */
  setup?: SetupPart;
  input: Input;
  /** Must confine every row that it touches to `caller.workspaceId`. The output is plain JSON: dates are ISO strings. */
  run(caller: Caller, input: z.output<Input>): Promise<Output>;
  /** What a command changed, so that open pages fetch only that. Without it, they refresh everything. */
  subject?(input: z.output<Input>, output: Output): Subject;
}

type Definition<Input extends z.ZodType, Output> = Omit<UseCase<"query", Input, Output>, "kind">;

export function defineQuery<Input extends z.ZodType, Output>(
  definition: Definition<Input, Output>,
): UseCase<"query", Input, Output> {
  return { kind: "query", ...definition };
}

/** After a command, every open page of the workspace is told of its `subject`. */
export function defineCommand<Input extends z.ZodType, Output>(
  definition: Definition<Input, Output>,
): UseCase<"command", Input, Output> {
  return { kind: "command", ...definition };
}
