import { randomInt } from "node:crypto";
import getPort from "get-port";

/**
 * A port that stays free until a command listens on it, seconds later. It is below those that the system hands to
 * outgoing connections, and in a range that no other worker of this test run uses.
 */
export function freePort() {
  // Past 10080, which browsers refuse.
  const first = 11_000 + ((Number(process.env.TEST_PARALLEL_INDEX ?? -1) + 1) % 10) * 2_000;
  return getPort({ port: Array.from({ length: 20 }, () => first + randomInt(2_000)) });
}
