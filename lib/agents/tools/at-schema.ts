import { z } from "zod";

export const atSchema = z.enum(["head", "base"]).default("head").describe("base: before the change.");
