import pg from "pg";
import { expect, test, vi } from "vitest";
import { connect } from "./connect";
import { databaseUrl } from "./url";

test.each(["postgresql://me:hunter/2@127.0.0.1/db", "postgresql://me:hunter2@127.0.0.1/db?sslrootcert=/absent.pem"])(
  "%s is refused by name, without its password",
  async (url) => {
    await expect(connect(url)).rejects.toThrow(/^DATABASE_URL cannot be used (?!.*hunter)/);
  },
);

test("a login without a password leaves no socket open", async () => {
  const connecting = vi.spyOn(pg.Client.prototype, "connect");
  await expect(connect(Object.assign(new URL(databaseUrl()), { password: "" }).href)).rejects.toThrow("password");
  expect(connecting.mock.contexts).toMatchObject([{ connection: { stream: { destroyed: true } } }]);
});
