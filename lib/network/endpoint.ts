export interface Endpoint {
  /** As a URL spells it: in lower case, a number in its usual form, and IPv6 in brackets. */
  host: string;
  port: number;
}

/** Takes an HTTP URL, `host:port`, or a host alone, which means port 443. Null for anything else. */
export function parseEndpoint(text: string): Endpoint | null {
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || !/^([\w.-]+|\[.*\])$/.test(url.hostname)) return null;
  return { host: url.hostname.replace(/\.$/, ""), port: Number(url.port || (url.protocol === "http:" ? 80 : 443)) };
}

export const formatEndpoint = ({ host, port }: Endpoint): string => `${host}:${port}`;

/** The host as a socket or a look-up takes it. */
export const socketHost = ({ host }: Endpoint): string => host.replace(/^\[|\]$/g, "");
