import { isRoot } from "@/lib/config/home";
import type { HostView } from "./host-view";
import type { SandboxLimits } from "./limits";

/** Not 65534, which the embedded Postgres runs as. */
const UNPRIVILEGED_ID = 65533;

/**
 * Root gives up its identity before bubblewrap starts, or the command would be root on the host and no limit on
 * processes would bind it. The new user cannot enter /root or the data folder, so what it needs of them is first
 * mounted, in a mount namespace of its own, over /sys: a folder that always exists and that nothing here reads.
 */
const LEAVE_ROOT = `
set -e
mount -n -t tmpfs -o mode=755 stage /sys
index=0
while [ "$1" != -- ]; do
  if [ -d "$1" ]; then mkdir /sys/$index; else : > /sys/$index; fi
  mount -n --bind "$1" /sys/$index
  index=$((index + 1))
  shift
done
shift
exec setpriv --reuid ${UNPRIVILEGED_ID} --regid ${UNPRIVILEGED_ID} --clear-groups "$@"
`;

export const IDENTITY_FILES = {
  passwd: "sandbox:x:1000:1000::/sandbox/home:/bin/sh\n",
  group: "sandbox:x:1000:\n",
  hosts: "127.0.0.1 localhost sandbox\n::1 localhost\n",
};

export interface Confinement {
  view: HostView;
  limits: SandboxLimits;
  /** A host folder, shown read-only as /input. It holds the `IDENTITY_FILES`. */
  input: string;
  /** What `./egress` needs inside. The sandbox never shares the host's network. */
  network: false | { variables: Record<string, string> };
}

/** The program and arguments that run `command` confined. The environment is the caller's to clean. */
export function confine({ view, limits, input, network }: Confinement, command: string[]): string[] {
  const mounts = [
    ...view.tools.map((folder) => ({ from: folder, to: folder })),
    { from: input, to: "/input" },
    ...Object.keys(IDENTITY_FILES).map((name) => ({ from: `${input}/${name}`, to: `/etc/${name}` })),
    ...(network ? [{ from: process.execPath, to: process.execPath }] : []),
  ];
  const variables = {
    PATH: `/sandbox/home/.local/bin:${view.path}`,
    HOME: "/sandbox/home",
    USER: "sandbox",
    LANG: "C.UTF-8",
    TZ: "UTC",
    CI: "true",
    ...(network ? network.variables : {}),
  };
  const scratch = (folder: string): string[] => ["--size", String(limits.diskBytes), "--tmpfs", folder];
  const bubblewrap = [
    ["bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--new-session"],
    ["--cap-drop", "ALL", "--uid", "1000", "--gid", "1000", "--hostname", "sandbox"],
    ["--proc", "/proc", "--dev", "/dev"],
    ...["/sandbox", "/tmp", "/dev/shm"].map(scratch),
    ...view.system.map((entry) => ["--ro-bind", entry, entry]),
    ...mounts.map(({ from, to }, index) => ["--ro-bind", isRoot() ? `/sys/${index}` : from, to]),
    ...view.hidden.map((folder) => ["--tmpfs", folder, "--remount-ro", folder]),
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/sandbox"],
    ...Object.entries(variables).map((variable) => ["--setenv", ...variable]),
    // The usage monitor ends a command at the limit and reports why. This hard limit catches one that forks faster than
    // the monitor polls.
    ["--", "prlimit", `--nproc=${limits.processes * 2}`, `--fsize=${limits.diskBytes * 2}`, "--core=0", "--"],
    command,
  ].flat();
  if (!isRoot()) return bubblewrap;
  return ["unshare", "--mount", "sh", "-c", LEAVE_ROOT, "sh", ...mounts.map(({ from }) => from), "--", ...bubblewrap];
}
