"use client";

import { Upload } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { toast } from "sonner";
import { decodeText } from "@/lib/util/decode-text";
import { Button, type ButtonProps } from "./button";

interface FileButtonProps extends Omit<ButtonProps, "onClick" | "children"> {
  label: string;
  accept: string;
  maxMegabytes: number;
  onRead(file: { name: string; text: string }): void;
}

/** Asks for a text file, and reads it. */
export function FileButton({ label, accept, maxMegabytes, onRead, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  async function read(file: File): Promise<void> {
    if (file.size > maxMegabytes * 1024 * 1024) toast.error(`${file.name} is over ${maxMegabytes} MB.`);
    else onRead({ name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) });
  }
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()}>
        <Upload aria-hidden />
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.[0]) void read(target.files[0]);
          // Reset it, or choosing the same file again would fire no event.
          target.value = "";
        }}
      />
    </>
  );
}
