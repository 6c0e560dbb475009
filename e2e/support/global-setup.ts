import { cleanEnvironment } from "@/lib/config/testing/clean-environment";
import { Installation } from "./installation";

/** Starts the one instance that the specs share. They inherit its environment, so its services work in them too. */
export default async function setup() {
  const installation = await Installation.create();
  const server = installation.start();
  try {
    await server.signInLink();
  } catch (error) {
    await installation.remove();
    throw error;
  }
  server.process.stderr?.pipe(process.stderr, { end: false });
  Object.assign(cleanEnvironment(process.env), installation.env, { DATABASE_URL: installation.postgres.url() });
  return () => installation.remove();
}
