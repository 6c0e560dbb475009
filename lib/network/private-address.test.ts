import fc from "fast-check";
import { expect, test } from "vitest";
import { isPrivateAddress } from "./private-address";

const OWN = [
  { address: "198.51.100.7", cidr: "198.51.100.7/24" },
  { address: "2001:db8:1::7", cidr: "2001:db8:1::7/64" },
];
const words = (text: string) => text.trim().split(/\s+/);

test.each(
  words(`0.0.0.0 127.0.0.1 127.255.0.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
    100.127.255.255 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 198.51.100.7 :: ::1 fe80::1 fe80::1%eth0 fd00::1
    fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1
    2001:db8:1::7 2001:db8:1::8 localhost 0x7f.1`),
)("%s is private", (address) => expect(isPrivateAddress(address, OWN)).toBe(true));

test.each(words("203.0.113.9 198.51.100.8 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 2001:db8:2::1"))(
  "%s is public",
  (address) => expect(isPrivateAddress(address, OWN)).toBe(false),
);

test("an IPv4 address is judged the same through NAT64, and is never reached in its mapped form", () => {
  fc.assert(
    fc.property(fc.ipV4(), (address) => {
      expect(isPrivateAddress(`64:ff9b::${address}`, OWN)).toBe(isPrivateAddress(address, OWN));
      expect(isPrivateAddress(`::ffff:${address}`, OWN)).toBe(true);
    }),
    { seed: 1 },
  );
});
