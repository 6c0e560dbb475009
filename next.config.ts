import type { NextConfig } from "next";

const config: NextConfig = {
  output: "standalone",
  poweredByHeader: false,
  // Or `next dev` writes an AGENTS.md into the checkout.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    // The production server reads no source maps, and CI never builds a second time.
    turbopackSourceMaps: process.env.NODE_ENV !== "production",
    turbopackFileSystemCacheForBuild: !process.env.CI,
    // A SARIF log may have 10 MB, and grows when it is quoted.
    serverActions: { bodySizeLimit: "16mb" },
  },
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  // `npm test` checks the types once; doing it again here would slow every first start.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { "*": ["node_modules/sharp/**", "node_modules/@img/**"] },
  turbopack: { root: import.meta.dirname, rules: { "*.md": { type: "text" } } },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "Content-Security-Policy", value: "frame-ancestors 'none'; object-src 'none'; base-uri 'self'" },
        { key: "Referrer-Policy", value: "same-origin" },
        { key: "X-Content-Type-Options", value: "nosniff" },
      ],
    },
    {
      // A slow command's response comes in two parts, and the first lets the page send its next command.
      source: "/:path*",
      has: [{ type: "header", key: "next-action" }],
      headers: [{ key: "X-Accel-Buffering", value: "no" }],
    },
  ],
};

export default config;
