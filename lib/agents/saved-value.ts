import type { z } from "zod";
import type { ArtifactStore } from "@/lib/ports/store";

export interface SavedValue<Value> {
  read(): Promise<Value | null>;
  write(value: Value): Promise<void>;
}

/** A value that a tool records and a later turn needs, so it must outlive a crash as the conversation does. */
export function savedValue<Value>(store: ArtifactStore, name: string, schema: z.ZodType<Value>): SavedValue<Value> {
  return {
    async read() {
      const bytes = await store.loadArtifact(`${name}.json`);
      return bytes && schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
    },
    write: (value) => store.saveArtifact(`${name}.json`, Buffer.from(JSON.stringify(value))),
  };
}
