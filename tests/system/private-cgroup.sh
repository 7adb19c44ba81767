#!/usr/bin/env bash
# Runs a command in a fresh child cgroup, and then removes that cgroup and no other.
# Exits with 77, saying why, where the machine does not allow it.
set -euo pipefail

mount_point=$(findmnt --noheadings --types cgroup2 --output TARGET --first-only || true)
cgroup=$mount_point$(sed -n 's/^0:://p' /proc/self/cgroup)/dugout-test-$$
if ((EUID != 0)) || [[ -z $mount_point ]] || ! unshare --mount --pid --net --cgroup --fork true ||
    ! mkdir "$cgroup"; then
    echo "skipped: a private systemd needs root, namespaces and a writable cgroup2"
    exit 77
fi
clean_up() {
    echo 1 >"$cgroup/cgroup.kill" || true
    for _ in {1..50}; do
        find "$cgroup" -depth -type d -delete 2>/dev/null && return
        sleep 0.1
    done
}
trap clean_up EXIT
trap exit TERM INT
(
    echo "$BASHPID" >"$cgroup/cgroup.procs"
    exec "$@"
)
