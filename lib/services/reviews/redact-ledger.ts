import type { Filing, FindingEdit, Ledger } from "@/lib/review/finding";
import { redact } from "@/lib/secrets/redact";

const TEXTS = ["title", "body", "suggestedCode"] as const;

/** Redacts what models and people wrote, and so everything that is derived from it. Quoted code already is. */
export async function redactLedger({ filings, opinions, ...rest }: Ledger): Promise<Ledger> {
  const redactFiling = async (filing: Filing): Promise<Filing> => ({
    ...(await redactTexts(filing)),
    trail: filing.trail && (await Promise.all(filing.trail.map((step) => redact(step)))),
    edit: filing.edit && (await redactTexts(filing.edit)),
  });
  return {
    filings: await Promise.all(filings.map(redactFiling)),
    opinions: await Promise.all(
      opinions.map(async (each) => ({
        ...each,
        reason: await redact(each.reason),
        correction: each.correction && (await redact(each.correction)),
      })),
    ),
    ...rest,
  };
}

async function redactTexts<Texts extends FindingEdit>(texts: Texts): Promise<Texts> {
  const redacted: FindingEdit = {};
  for (const field of TEXTS) {
    const text = texts[field];
    if (text) redacted[field] = await redact(text);
  }
  return { ...texts, ...redacted };
}
