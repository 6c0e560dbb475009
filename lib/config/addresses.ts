import { isIPv6 } from "node:net";
import { env } from "./env";

/** Where a process on this machine reaches the web server. */
export function localUrl(): string {
  const host = ["0.0.0.0", "::"].includes(env("HOST")) ? "127.0.0.1" : env("HOST");
  return `http://${isIPv6(host) ? `[${host}]` : host}:${env("PORT")}`;
}

/** Where people reach it. */
export function publicUrl(): string {
  return env("CONTROL_CENTER_URL") ?? localUrl();
}
