import { randomUUID } from "node:crypto";
import { withConnection } from "@/lib/db/connect";

/** Makes a database on the server at `serverUrl`, empty or as a copy of `template`. */
export async function createDatabase(serverUrl: string, template = "template1") {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await withConnection(serverUrl, (client) => client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`));
  return { name, url: new URL(`/${name}`, serverUrl).href };
}
