import { discountCodes } from "./discount-codes";
import { formatPrices } from "./format-prices";
import { invoices } from "./invoices";
import type { SamplePull } from "./sample-pull";

export const SAMPLE_REPO = { owner: "sample", name: "shop" };

/** Numbered from 1 in this order. */
export const SAMPLE_PULLS: SamplePull[] = [formatPrices, discountCodes, invoices];
