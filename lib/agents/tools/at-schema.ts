import { z } from "zod";

export const atSchema = z.enum(["head", "base"]).default("head").describe("head: with the change. base: before it.");
