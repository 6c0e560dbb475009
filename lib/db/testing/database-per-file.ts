import { afterAll, inject } from "vitest";
import { closeDb } from "@/lib/db/client";
import { createDatabase } from "./create-database";

// With a database each, a worker that one file starts never takes the workflows that another enqueued.
const { url, template } = inject("postgres");
process.env.DATABASE_URL = (await createDatabase(url, template)).url;

afterAll(closeDb);
