import { generatedSecret } from "@/lib/config/secret";

// A child process: once it is ready and told the files, it answers with the secret of each.
process.once("message", (files: string[]) => process.send?.(files.map(generatedSecret), () => process.disconnect()));
process.send?.("ready");
