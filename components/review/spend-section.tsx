import type { ReactNode } from "react";
import { Unpriced } from "@/components/prices/unpriced";
import { AsideSection } from "@/components/pull/aside-section";
import { formatCost } from "@/lib/review/cost/prices";
import type { ReviewSpend, Spend } from "@/lib/review/cost/spend";
import { compactCount } from "./labels";

export function SpendSection({ spend }: { spend: ReviewSpend }): ReactNode {
  if (spend.agents.length === 0) return null;
  return (
    <AsideSection title="Cost" note={`Prices of ${spend.pricesDate}`}>
      <table className="w-full text-right text-xs/6 tabular-nums">
        <thead className="text-muted [&_th]:font-normal">
          <tr>
            <th className="text-left">Agent</th>
            <th>Input</th>
            <th title="The part of the input that the provider had cached">Cached</th>
            <th>Output</th>
            <th>Cost</th>
          </tr>
        </thead>
        <tbody>
          {spend.agents.map((own) => (
            <Row key={own.agent} name={own.agent} model={own.model} spend={own} />
          ))}
        </tbody>
        <tfoot className="border-t font-medium">
          <Row name="Total" spend={spend} />
        </tfoot>
      </table>
      {spend.estimated && (
        <p className="mt-1 text-xs/5 text-muted">These figures are estimates, since the server reported no usage.</p>
      )}
      {spend.unpriced.length > 0 && (
        <p className="mt-1 text-xs/5 wrap-anywhere text-muted">
          <Unpriced models={spend.unpriced} />
        </p>
      )}
    </AsideSection>
  );
}

function Row({ name, model, spend }: { name: string; model?: string; spend: Spend }): ReactNode {
  return (
    <tr>
      <th scope="row" title={model} className="text-left [font-weight:inherit]">
        {name}
      </th>
      {[spend.inputTokens, spend.cachedTokens, spend.outputTokens].map((tokens, column) => (
        <td key={column} title={tokens.toLocaleString("en-US")}>
          {compactCount(tokens)}
        </td>
      ))}
      <td>{formatCost(spend.cost)}</td>
    </tr>
  );
}
