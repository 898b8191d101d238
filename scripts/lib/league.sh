# shellcheck shell=bash
# Plays the matches of the house's league. Sourced after install.sh. ARENA_BIN names an `arena` that is already built.

export LEAGUE=arena/tournaments/league.json
# The league keeps a hash of so many games of each match.
FIRST_GAMES=6

have jq || install_package jq jq jq
if [ -z "${ARENA_BIN:-}" ]; then
    need_rust
    cargo build --locked --package arena
    ARENA_BIN=$(cd "${CARGO_TARGET_DIR:-target}/debug" && pwd)/arena
fi

# play GAME BOT OPPONENT GAMES SEED: the match as JSON, under the default settings.
play() {
    "$ARENA_BIN" match "house/$2" "house/$3" --game "$1" --games "$4" --seed "$5" --json 2>/dev/null |
        jq -c '.games |= map({number, black, white, moves, opening, micros, result})' ||
        die "house/$2 and house/$3 could not play $1."
}

# The first bot's wins, draws and losses.
score() { jq -c '.standings[] | select(.entrant == 0) | [.wins, .draws, .losses]' "$1"; }

first_games() { jq -c ".games[:$FIRST_GAMES] | map([.moves, .result])" "$1" | git hash-object --stdin; }

# A level that comes near its limit would play otherwise with more time.
check_time_and_faults() {
    jq -e '.faults == [] and ([.games[].micros[]] | max) <= 50000' "$1" >/dev/null ||
        die "$2: a bot lost by a fault or used over half its time, so it cannot be pinned."
}
