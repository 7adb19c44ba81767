#!/usr/bin/env bash
# Usage: kit.sh BUILD
# Follows docs/strategies.md outside the checkout: installs a build, builds both examples against
# it, and swaps them, and some broken strategies, into a simulated match.
set -euo pipefail
work=$(mktemp -d)
trap 'kill "${match:-}" 2>/dev/null && wait; rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix" >/dev/null
cd "$work"
export PATH=$work/prefix/bin:$PATH PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
export DUGOUT_INSTANCE=kit-$$ DUGOUT_CONFIG=$work/config.json XDG_STATE_HOME=$work

mkdir strategies
read -ra flags <<<"$(pkg-config --cflags --libs dugout)"
cc -Wall -Werror prefix/share/dugout/examples/chaser.c "${flags[@]}" -o strategies/chaser
cp prefix/share/dugout/examples/poacher strategies/
sour() {
    cat >"strategies/$1" <<PYTHON
#!/usr/bin/python3
import time, dugout
frames = 0
def decide(turn):
    global frames
    frames += 1
    if frames > 20:
        $2
dugout.run(decide)
PYTHON
    chmod +x "strategies/$1"
}
sour crasher 'raise RuntimeError("on purpose")'
sour sleeper 'print("dozing off"); time.sleep(60)'
sour typist 'turn.order(1, dugout.Skill.kick).kick.sped = 3'
sour muddler 'turn.order(1, dugout.Skill.go_to, (float("nan"), 0))'
printf '{"strategy": {"folder": "%s"}}' "$work/strategies" >config.json

# Waits until a command prints something that matches.
await() {
    local pattern=$1
    shift
    for _ in {1..200}; do
        [[ $("$@" 2>&1) == *$pattern* ]] && return
        sleep 0.1
    done
    echo "\`$*\` never said $pattern" && cat match.log && return 1
}
pids() { dugout status --json | grep -oE '"(world|planner|radio)":\{[^}]*' | grep -o '"pid":[0-9]*'; }

dugout run --sim >match.log 2>&1 &
match=$!
await '"authority":"strategy"' dugout echo plan --count 1
await '"phase":"play"' dugout echo world --count 1
before=$(pids)

dugout swap chaser
await 'quickest to the ball' dugout echo debug@strategy@chaser --count 1
dugout swap poacher
await 'at the ball in' dugout echo debug@strategy@poacher --count 1
await '"skill":"kick"' dugout echo progress --count 1
for broken in crasher sleeper typist muddler; do
    dugout swap $broken
    await '"strategy":"poacher"' dugout status --json
    await '"seat":"poacher"' dugout echo plan --count 1
done
[[ $(pids) == "$before" ]]
grep -q 'dozing off' match.log
grep -q "AttributeError.*sped" match.log

kill $match
wait $match
dugout replay --verify "$work/dugout/"*_"$DUGOUT_INSTANCE.dugout" --json >replay.json || true
grep -qE '"intent@chaser":\{"same":[1-9][0-9]*,"different":0,"unchecked":0' replay.json
grep -qE '"intent@poacher":\{"same":[1-9][0-9]*,"different":0,"unchecked":0' replay.json
