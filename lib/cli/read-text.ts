import { readFile, stat } from "node:fs/promises";
import { AppError, messageOf } from "@/lib/app-error";
import { decodeValidText } from "@/lib/util/decode-text";

/** A file that the user named, as UTF-8 or what its BOM says. */
export async function readText(file: string, maxMegabytes: number): Promise<string> {
  const unreadable = (error: unknown): never => {
    throw new AppError("invalid", `${file} cannot be read: ${messageOf(error)}`);
  };
  if ((await stat(file).catch(unreadable)).size > maxMegabytes * 1024 * 1024) {
    throw new AppError("too_large", `${file} is too large: the limit is ${maxMegabytes} MB.`);
  }
  return readFile(file).then(decodeValidText).catch(unreadable);
}
