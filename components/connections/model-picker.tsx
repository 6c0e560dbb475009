"use client";

import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { Menu, MenuRadioGroup, MenuRadioItem } from "@/components/ui/menu";
import { plural } from "@/lib/util/format";

interface ModelPickerProps {
  value: string;
  /** The model that is used while the field is empty, if it is known. */
  fallback?: string | null;
  onChange(model: string): void;
  listing: { data?: { models: string[] }; error: Error | null; isPending: boolean };
  onList(): void;
}

/** Free text, with the endpoint's own list beside it. */
export function ModelPicker({ value, fallback, onChange, listing, onList }: ModelPickerProps): ReactNode {
  const models = listing.data?.models;
  const trigger = (
    <Button className="w-32">
      {plural(models?.length ?? 0, "model")}
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Field label="Model" hint={hintFor(listing, fallback)}>
      <div className="flex gap-2">
        <Input
          {...VERBATIM}
          placeholder={fallback ?? undefined}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
        {models?.length ? (
          <Menu trigger={trigger}>
            <MenuRadioGroup value={value} onValueChange={onChange}>
              {models.map((model) => (
                <MenuRadioItem key={model} value={model}>
                  <span className="truncate">{model}</span>
                </MenuRadioItem>
              ))}
            </MenuRadioGroup>
          </Menu>
        ) : (
          <Button className="w-32" loading={listing.isPending} onClick={onList}>
            List models
          </Button>
        )}
      </div>
    </Field>
  );
}

function hintFor({ data, error }: ModelPickerProps["listing"], fallback: ModelPickerProps["fallback"]): string {
  if (error) return `No list of models: ${error.message}`;
  if (!data) return `Left empty, ${fallback ?? "a mid-tier model from the endpoint’s list"} is chosen.`;
  return data.models.length > 0
    ? "Choose from the endpoint’s list, or type a name."
    : "This endpoint lists no models. Type a name.";
}
