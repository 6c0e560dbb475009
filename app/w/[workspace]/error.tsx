"use client";

export { PageError as default } from "@/components/shell/dead-ends";
