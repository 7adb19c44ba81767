#!/usr/bin/env bash
# Usage: container.sh ROOT [BENCHMARK...]
# Installs the package in a booted container with no network, and plays a simulated match there as
# the service user, operated by an ordinary one. Then it runs each benchmark under the system units.
# ROOT is made with debootstrap if it is not there. Needs root, debootstrap and systemd-container.
set -euo pipefail
here=$(realpath "$0")

operator() { setpriv --reuid coach --regid coach --init-groups "$@"; }
has_played() { dugout echo world --count 1 | grep -q '"kicks":[1-9][0-9]'; }

inside() {
    local build=$1
    shift
    dpkg --install "$build"/dugout_*.deb
    if pgrep dugout; then
        echo "installing started something" && return 1
    fi
    id coach &>/dev/null || useradd --user-group --groups dugout coach
    systemd-analyze --man=no verify /usr/lib/systemd/system/dugout{.target,-*[a-z].service} 2>&1 | (! grep .)
    cp /usr/share/dugout/simulator.json /etc/dugout/dugout.json
    operator systemctl start dugout.target dugout-simulator
    sleep 4
    operator dugout swap idle
    operator systemctl start dugout-strategy@default
    operator dugout stop && operator dugout resume
    chmod 600 /etc/dugout/dugout.json
    if operator systemctl reload dugout.target; then
        echo "a config that the service user cannot read was reloaded" && return 1
    fi
    chmod 644 /etc/dugout/dugout.json
    operator systemctl reload dugout.target
    if operator systemctl --no-ask-password restart systemd-journald 2>/dev/null; then
        echo "the operator can restart other units" && return 1
    fi
    for _ in {1..300}; do
        has_played && break
        sleep 1
    done
    ps --user dugout -o user,rtprio,comm
    dugout status
    dugout doctor
    has_played
    operator systemctl stop dugout.target dugout-simulator

    export DUGOUT_TEST_MANAGER=system DUGOUT_CONFIG=/etc/dugout/dugout.json DUGOUT_TEST_PREFIX=/usr
    DUGOUT_TEST_JOURNAL_PID=$(systemctl show --value --property MainPID systemd-journald)
    export DUGOUT_TEST_JOURNAL_PID
    for benchmark; do
        read -ra words <<<"$benchmark"
        "$build/bin/dugout-bench" "${words[@]}"
    done
    dpkg --purge dugout
}

if [[ $1 == --inside ]]; then
    shift
    trap 'systemctl --no-block poweroff' EXIT
    inside "$@"
    touch /passed
    exit
fi

root=$(realpath -m "$1")
shift
source=$(realpath "$(dirname "$here")/../..")
"$source/scripts/package"
cmake --build "$source/build" --target dugout-bench
if [[ ! -d $root ]]; then
    debootstrap --variant=minbase \
        --include=systemd,systemd-sysv,dbus,libpam-systemd,polkitd,procps,libcjson1,liblo7,libprotobuf-c1,libmicrohttpd12,python3 \
        "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" "$root"
fi
[[ $root != / && -f $root/etc/debian_version ]]
rm -f "$root/passed"
cat >"$root/etc/systemd/system/trial.service" <<UNIT
[Unit]
Wants=multi-user.target
After=multi-user.target
[Service]
ExecStart="$here" --inside "$source/build" ${*:+$(printf '"%s" ' "$@")}
StandardOutput=truncate:/trial.log
UNIT
# shellcheck disable=SC2016 # the inner shell expands these
"$(dirname "$here")/private-cgroup.sh" unshare --mount --cgroup --pid --fork --mount-proc bash -ec '
    mount -t tmpfs tmpfs /run
    mount -t tmpfs tmpfs /sys/fs/cgroup
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    exec systemd-nspawn --boot --private-network --register=no --keep-unit --quiet --console=passive \
        --directory "$0" --bind-ro "$1" -- --unit=trial.service' "$root" "$source" >"$root/boot.log" 2>&1
cat "$root/trial.log"
[[ -e $root/passed ]]
