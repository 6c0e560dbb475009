import type { Filing, Ledger } from "./finding";
import { deriveFindings, inOrder, type Findings } from "./findings";
import type { Level } from "./levels";

interface Derivation {
  ledger: Ledger;
  level: Level;
  result: Findings;
}

/**
 * Returns a `deriveFindings` for one ledger after another. It derives again only the files on which something changed,
 * and the findings of all other files stay the same objects. A filing or an opinion has changed when it is another object.
 */
export function followFindings(): typeof deriveFindings {
  let last: Derivation | undefined;
  return (ledger, level) => {
    const follows = last?.level === level && differing(last.ledger.rulings, ledger.rulings).length === 0;
    const result = last && follows ? update(last, ledger) : deriveFindings(ledger, level);
    last = { ledger, level, result };
    return result;
  };
}

/**
 * The ledger with `part` in place of what it had: some findings as they now stand, with all rulings and decisions. The
 * rest keeps its objects and positions. Null when the part has a filing that the ledger lacks, whose position is unknown.
 */
export function withFindings(ledger: Ledger, part: Ledger): Ledger | null {
  const fresh = new Map(part.filings.map((filing) => [filing.id, filing]));
  if (ledger.filings.filter(({ id }) => fresh.has(id)).length < fresh.size) return null;
  const unplaced = [...part.opinions];
  const opinions = ledger.opinions.flatMap((each) => (fresh.has(each.filingId) ? (unplaced.shift() ?? []) : each));
  return {
    ...part,
    filings: ledger.filings.map((filing) => fresh.get(filing.id) ?? filing),
    opinions: [...opinions, ...unplaced],
  };
}

function update({ ledger: before, level, result }: Derivation, ledger: Ledger): Findings {
  const changed = differing(before.filings, ledger.filings);
  const discussedIds = differing(before.opinions, ledger.opinions).map(({ filingId }) => filingId);
  if (changed.length === 0 && discussedIds.length === 0) return result;

  const ids = reachOf([...changed.map(({ id }) => id), ...discussedIds], [...changed, ...ledger.filings]);
  const filings = ledger.filings.filter(({ id }) => ids.has(id));
  const fresh = deriveFindings({ ...ledger, filings }, level);
  const findings = result.findings.filter(({ id }) => !ids.has(id)).concat(fresh.findings);
  const others = result.disagreements.filter(({ sides }) => !ids.has(sides[0].findingId));
  return inOrder({ findings, disagreements: others.concat(fresh.disagreements) }, level);
}

/** What either list has at a position where the other has something else. */
function differing<Item>(a: Item[], b: Item[]): Item[] {
  return [...a.filter((item, index) => item !== b[index]), ...b.filter((item, index) => item !== a[index])];
}

/** These filings and all that they bear on: those of the same defect, and those on the same file, which may clash. */
function reachOf(startIds: string[], filings: Filing[]): Set<string> {
  const ids = new Set(startIds);
  const paths = new Set<string | null>();
  for (let known = 0; known < ids.size + paths.size;) {
    known = ids.size + paths.size;
    for (const { id, mergedInto, path } of filings) {
      if (!ids.has(id) && !paths.has(path) && !(mergedInto && ids.has(mergedInto))) continue;
      ids.add(id).add(mergedInto ?? id);
      paths.add(path);
    }
  }
  return ids;
}
