import type { FileKind } from "./file-kind";
import type { Secret } from "./secret";
import { kindOfValue } from "./values";

/** Passwords and tokens that are known by their place, and have no name. Each pattern starts with fixed text. */
const PLACES: [kind: string, pattern: RegExp][] = [
  // People leave `@`, `#` and `/` unescaped in a password. Digits before a slash are a port.
  [
    "URL_PASSWORD",
    /:\\?\/\\?\/(?<user>[^\s"'`:/\\]{0,128}):(?!\d{1,5}[/?#,]|\$\{)(?<value>(?:[^\s"'`/\\]|\/(?!\/)){1,256}?)@(?![^\s"'`?,;@]{0,64}(?<!\/)@)(?=[\w[${<%(/-])/dg,
  ],
  ["URL_TOKEN", /:\/\/(?<random>[\w.~%-]{16,256})(?::(?:x-oauth-basic)?)?@/dg],
  ["URL_PASSWORD", /@(?:tcp|unix)\((?<=(?<user>\w{1,64}):(?<value>[^\s"'`:]{1,128})@\w{3,4}\()/dg],
  ["URL_PASSWORD", /jdbc:oracle:\w{1,8}:(?<user>\w{1,64})\/(?<value>[^\s"'`@]{1,128})@/dg],
  ["URL_TOKEN", /[?&]code=(?<random>[\w%+/-]{32,256}={0,2})/dg],
  ["JSON_WEB_KEY", /\b(?:d[pq]?|p|qi?|k)["']?: ?["'](?<random>[\w-]{42,4096})["']/dg],
  ["AUTHORIZATION", /\b(?:Bearer|Basic) (?<random>[\w.~+/-]{12,8192}={0,2})/dg],
  [
    "PASSWORD",
    /\bcurl [^\n]{0,200}?(?<=\s)(?:-u ?|--user[ =])["']?(?<user>[^\s"':]{0,64}):(?<value>[^\s"'`\\]{1,256})/dg,
  ],
  ["PASSWORD", /\b(?:mysql\w{0,5}|mariadb)(?= )[^\n|;&]{0,200}? -p["']?(?<value>[^\s"'`\\]{1,256})/dg],
  [
    "PASSWORD",
    /\b(?:(?:sshpass|(?:docker|podman|az) login)(?= )[^\n|;&]{0,200}? -p|redis-cli(?= )[^\n|;&]{0,200}? -a) ?["']?(?<value>[^\s"'`\\]{1,256})/dg,
  ],
  ["PASSWORD", /\bIDENTIFIED (?:WITH \w{1,40} )?BY ["'](?<value>[^\n"']{1,256})["']/dgi],
  [
    "PASSWORD",
    /(?:\bauth ?= ?|(?:BasicAuth|Credentials?)(?=\())\(["'](?<user>[^\n"']{1,64})["'], ?["'](?<value>[^\s"']{1,256})["']/dg,
  ],
  [
    "PASSWORD",
    /\b(?:getConnection|mysqli?_connect|new (?:PDO|mysqli|Sequelize))\([^\n]{1,200}?,\s{0,40}["'](?<user>[^\s"']{1,64})["'],\s{0,40}["'](?<value>[^\s"']{1,256})["']/dg,
  ],
  ["PASSWORD", /\.(?:login|authenticate)\([^\n,()]{1,80}, ?["'](?<random>[^\s"']{1,256})["']\)/dg],
];

/** A URL's user is often a public key, as in a Sentry address, and one letter is a weak name. */
const DOUBTFUL = ["URL_TOKEN", "JSON_WEB_KEY"];

export function scanLogins(text: string, { isTest }: FileKind): Secret[] {
  return PLACES.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].flatMap(({ groups = {}, indices }): Secret[] => {
      const { user, random, value = random ?? "" } = groups;
      const [start = 0, end = 0] = indices?.groups?.value ?? indices?.groups?.random ?? [];
      const found = kindOfValue(value);
      if (found === "placeholder" || (found === "plain" && (random || value === user))) return [];
      return [{ kind, start, end, confident: found === "random" && !DOUBTFUL.includes(kind) && !isTest }];
    }),
  );
}
