/*
 * The shell scripts that run inside the sandbox. Every path that a repository controls is resolved here, where a symlink
 * leads nowhere, and never on the host. Descriptor 3 takes the product, and 4 the words below.
 */

export const STARTED = "started";
export const DISK_FULL = "full";
export const FINISHED = "finished";

const PRELUDE = `
exec 2>&1 5<&0 </dev/null
echo 1000 > /proc/self/oom_score_adj
mkdir tree home

report_full_disk() {
  if stat -f -c %a /sandbox /tmp /dev/shm | grep -qx 0; then echo ${DISK_FULL} >&4; fi
}

unpack() {
  [ ! -e "/input/$1.tar" ] || tar -xf "/input/$1.tar" -C "$2" || { report_full_disk; exit 1; }
}

end_command() {
  read -r self _ < /proc/self/stat
  for process in /proc/[0-9]*; do
    case \${process#/proc/} in 1 | $$ | "$self" | "$relay") ;; *) kill -9 "\${process#/proc/}" ;; esac
  done
}

run() {
  echo ${STARTED} >&4
  exec 2>/dev/null
  # Our own output is a socket, which a command could not open as /dev/stdout.
  mkfifo /sandbox/output
  cat /sandbox/output &
  relay=$!
  # The host closes our input when time is up, so that the files written until then still come back.
  { read -r _ <&5; end_command; } &
  setsid --wait sh -c "$1" > /sandbox/output 2>&1 3>&- 4>&- 5<&-
  status=$?
  end_command
  wait $relay
  [ $status = 0 ] || report_full_disk
}
`;

/**
 * Takes the command, and then the program that hands its ports to the host over descriptor 6, with its arguments. Its
 * product is an archive of what the command added to the tree and the home folder.
 */
export const SETUP_SCRIPT = `${PRELUDE}
command=$1
shift
NODE_OPTIONS= "$@" || {
  echo "The server's Node does not run in the sandbox. Name its installation in CONTROL_CENTER_SANDBOX_TOOLS."
  exit 1
}
exec 6>&-
unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE
unpack tree tree
cd tree
find . ! -type d -print0 > ../tracked
run "$command"
[ $status = 0 ] || exit $status
xargs -0r rm -f < ../tracked
xargs -0r dirname -z < ../tracked | sort -zru | xargs -0r rmdir -p
tar -cf - -C /sandbox tree home 2>&1 >&3 && echo ${FINISHED} >&4
`;

/** Takes the command, the folder to collect or "", and paths to remove. Its product is `path NUL size NUL bytes` per file. */
export const JOB_SCRIPT = `${PRELUDE}
command=$1 collect=$2
shift 2
unpack dependencies .
unpack tree tree
cd tree
rm -rf -- "$@" || exit
# A file that is laid over an executable one stays executable.
tar -tf /input/overlay.tar --quoting-style=literal 2>/dev/null | while IFS= read -r file; do
  [ -L "$file" ] || [ ! -f "$file" ] || [ ! -x "$file" ] || printf '%s\\0' "$file"
done > /sandbox/executables
unpack overlay .
xargs -0r chmod +x < /sandbox/executables
[ -z "$collect" ] || { rm -rf "./$collect" && mkdir -p "./$collect"; } || exit
run "$command"
if [ -n "$collect" ] && [ -d "./$collect" ]; then
  find "./$collect" -type f -printf '%P\\0%s\\0' -exec cat {} ';' 2>&1 >&3 || exit
fi
echo ${FINISHED} >&4
exit $status
`;

export function parseCollected(product: Buffer): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  for (let start = 0; ;) {
    const nameEnd = product.indexOf(0, start);
    const sizeEnd = product.indexOf(0, nameEnd + 1);
    const end = sizeEnd + 1 + Number(product.toString("latin1", nameEnd + 1, sizeEnd));
    const isWhole = nameEnd !== -1 && sizeEnd !== -1 && end > sizeEnd && end <= product.length;
    if (!isWhole) return files;
    files.set(product.toString("utf8", start, nameEnd), product.subarray(sizeEnd + 1, end));
    start = end;
  }
}
