#!/usr/bin/env bash
# Usage: with-systemd.sh BUILD COMMAND...
# Installs a build into a scratch prefix, and runs a command beside a real systemd user manager and
# journal that have its units. All of it is in namespaces of its own, with only loopback.
set -euo pipefail

if [[ $1 != --inside ]]; then
    exec "$(dirname "$0")/private-cgroup.sh" \
        unshare --mount --pid --net --cgroup --fork --kill-child --mount-proc "$0" --inside "$@"
fi
build=$2
shift 2

for folder in /run /dev/shm /var/log; do
    mount -t tmpfs -o mode=755 tmpfs "$folder"
done
mount -t tmpfs tmpfs /sys/fs/cgroup
mount -t cgroup2 cgroup2 /sys/fs/cgroup
ip link set lo up
export HOME=/run/home XDG_RUNTIME_DIR=/run/user/0 XDG_CONFIG_HOME=/run/home/.config
export XDG_DATA_HOME=/run/home/.local/share XDG_STATE_HOME=/run/home/.local/state
unset DBUS_SESSION_BUS_ADDRESS DUGOUT_INSTANCE
mkdir -p /run/systemd/system /run/systemd/journald.conf.d $XDG_RUNTIME_DIR $XDG_CONFIG_HOME/dugout
printf '[Journal]\nStorage=volatile\nReadKMsg=no\nAudit=\n' >/run/systemd/journald.conf.d/test.conf
[[ -s /etc/machine-id ]] || { systemd-id128 new >/run/machine-id && mount --bind /run/machine-id /etc/machine-id; }
cmake --install "$build" --prefix $HOME/.local >/dev/null

mkdir /sys/fs/cgroup/test /sys/fs/cgroup/manager
echo $$ >/sys/fs/cgroup/test/cgroup.procs
/lib/systemd/systemd-journald 2>/dev/null &
export DUGOUT_TEST_JOURNAL_PID=$!
until [[ -S /run/systemd/journal/stdout ]]; do sleep 0.01; done
(
    echo "$BASHPID" >/sys/fs/cgroup/manager/cgroup.procs
    exec /lib/systemd/systemd --user --unit=basic.target
) &
export DUGOUT_TEST_MANAGER=user DUGOUT_TEST_MANAGER_PID=$! DUGOUT_TEST_PREFIX=$HOME/.local
export DUGOUT_CONFIG=$XDG_CONFIG_HOME/dugout/dugout.json
until systemctl --user is-active --quiet basic.target 2>/dev/null; do
    kill -0 "$DUGOUT_TEST_MANAGER_PID"
    sleep 0.02
done

"$@" || {
    status=$?
    journalctl --no-pager --lines 40
    exit $status
}
