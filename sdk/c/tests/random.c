/* It plays as house/random does, which it can only if its rules are the arena's. It builds as C and as C++. */
#include <assert.h>

#include "arena.h"

static int starts;

static void start(const ArenaPosition *position, ArenaTurn *turn) {
    starts++;
    arena_log("size %d, bank %lld+%lld", position->size, (long long)turn->bank, (long long)turn->increment);
}

static ArenaPoint choose(const ArenaPosition *position, ArenaTurn *turn) {
    assert(starts == 1 && arena_time_left() > 0);
    assert(turn->move_limit != 13 && "an unlucky limit");
    ArenaPoint moves[ARENA_MAX_POINTS] = {{0, 0}};
    ArenaPoint point = moves[arena_random_below(turn, arena_legal_moves(position, moves))];
    ArenaPosition after = *position;
    arena_play(&after, point);
    arena_report(after.is_over ? (int32_t)after.winner : ARENA_NO_EVALUATION, turn->move_count, &point, 1);
    return point;
}

ARENA_EXPORT_BOT_WITH_START(start, choose)
