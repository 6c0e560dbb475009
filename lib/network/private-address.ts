import { BlockList, isIP } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";

/** Not every reserved range: those for documentation lead to nobody's network. */
const PRIVATE_IPV4 = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10", // Carrier-grade NAT, and VPNs.
  "127.0.0.0/8",
  "168.63.129.16/32", // Azure's service for its own machines.
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.168.0.0/16",
  "198.18.0.0/15", // Meant for benchmarks, and used for containers.
  "224.0.0.0/3", // Multicast, broadcast, and a block that clusters use.
];
/** How a machine with IPv6 alone reaches an IPv4 address, which fills the last 32 bits. */
const NAT64 = "64:ff9b::";
const GLOBAL_IPV6 = ["2000::/3", `${NAT64}/96`];
/** Teredo and 6to4, which carry any IPv4 address. */
const TUNNELS = ["2001::/32", "2002::/16"];

type OwnAddress = Pick<NetworkInterfaceInfo, "address" | "cidr">;

/**
 * Whether an IP address leads to this machine or a private network. So does anything that is no IP address. A private
 * IPv6 network has global addresses, so the subnets of the machine's `own` count too.
 */
export function isPrivateAddress(address: string, own: OwnAddress[]): boolean {
  const ownOf = (family: number): OwnAddress[] => own.filter((entry) => isIP(entry.address) === family);
  const ipv4 = [...PRIVATE_IPV4, ...ownOf(4).map((entry) => `${entry.address}/32`)];
  if (isIP(address) === 4) return isWithin(address, ipv4);
  if (!isIP(address) || address.includes("%") || !isWithin(address, GLOBAL_IPV6)) return true;

  const translated = ipv4.map((range) => NAT64 + range.replace(/\d+$/, (bits) => String(96 + Number(bits))));
  return isWithin(address, [...TUNNELS, ...translated, ...ownOf(6).map((own) => own.cidr ?? `${own.address}/128`)]);
}

function isWithin(address: string, ranges: string[]): boolean {
  const family = isIP(address) === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  for (const [start = "", bits] of ranges.map((range) => range.split("/"))) list.addSubnet(start, Number(bits), family);
  return list.check(address, family);
}
