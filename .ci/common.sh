# shellcheck shell=bash
# What the checks share: a scratch folder outside the checkout, a log, and a board on a pseudo-terminal.
# They need the packages of 'mvn package'.
set -euo pipefail
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's/^version=//p' "$project/target/maven-archiver/pom.properties")
scratch=$(mktemp -d)
chmod 755 "$scratch"
cd "$scratch"
unset ELMRT_CLASSPATH ELMRT_ARCHIVE ELMRT_JAVA_OPTS

finish() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap finish EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Unpacks the tar.gz into a folder with a space in its name, and sets $home to it.
unpack() {
    home="$scratch/elm rt"
    mkdir "$home"
    tar -xzf "$project/target/elmrt-$version.tar.gz" -C "$home" --strip-components=1
}

# Prints rows FIRST to LAST of a drifting plant.
plant_log() {
    awk -v first="$1" -v last="$2" 'BEGIN {
        print "a,b,y"
        for (n = first; n <= last; n++) {
            a = sin(0.37 * n); b = 100 + 10 * cos(0.091 * n)
            printf "%.6f,%.4f,%.6f\n", a, b, (1 + n / 4000) * sin(2 * a) + (b - 100) / 20 + sin(n * n) / 100
        }
    }'
}

# train_model LAUNCHER FILE
train_model() {
    plant_log 1 500 | "$1" train - --target y --inputs a,b --method relm --nodes 13 -o "$2" >/dev/null
}

# await WHAT COMMAND...: waits up to two minutes for the command to succeed.
await() {
    for _ in $(seq 1200); do
        if "${@:2}"; then return; fi
        sleep 0.1
    done
    fail "$1"
}

# Makes the port $scratch/port, open to dialout as a USB adapter is. File descriptor 3 is the board's end.
plug_board() {
    socat "pty,rawer,link=$scratch/board" "pty,rawer,link=$scratch/port,group=dialout,mode=660" &
    await "socat made no port" test -e "$scratch/port"
    exec 3<>"$scratch/board"
}

# start_loop COMMAND...: starts 'elmrt run' and waits until it is ready. Its messages go to loop.log.
start_loop() {
    : >loop.log
    "$@" 2>>loop.log 3>&- &
    loop=$!
    await "the loop never became ready" loop_is_ready
    if grep -iE 'VM warning|SLF4J|restricted method' loop.log; then fail "the JVM or a library complained"; fi
}

loop_is_ready() {
    kill -0 "$loop" 2>/dev/null || fail "the loop ended: $(cat loop.log; head -n 40 hs_err_* 2>/dev/null)"
    grep -q '^ready' loop.log
}

# Sends three frames with references, and expects a sound estimate for each.
exchange_frames() {
    local reply
    echo >&3
    for _ in 1 2 3; do
        echo "a:0.5,b:100,y:0.93" >&3
        read -r -t 60 reply <&3 || fail "no reply: $(cat loop.log)"
        [[ $reply == y:0.[89]*,y_sd:* ]] || fail "a wrong reply: $reply"
    done
}

# Expects the loop to have mapped its serial driver from this folder, not from a temporary copy.
expect_driver_from() {
    grep -E 'libjSerialComm|libjssc' "/proc/$loop/maps" | grep -qF "$1/" || fail "the driver is not from $1"
}

stop_loop() {
    kill -TERM "$loop"
    wait "$loop" || fail "the loop exited with $?: $(cat loop.log)"
}
