/* The number of moves at which the game is drawn tells it how to answer. It builds as C and as C++. */
#include "arena_swap2.h"

static ArenaPoint choose(const ArenaPosition *position, ArenaTurn *turn) {
    ArenaPoint moves[ARENA_MAX_POINTS] = {{0, 0}};
    return moves[arena_random_below(turn, arena_legal_moves(position, moves))];
}

static ArenaSwap2Answer swap2(ArenaSwap2Question question, const ArenaPosition *position, ArenaTurn *turn) {
    arena_log("%d black", arena_count(position, ARENA_BLACK));
    if (turn->move_limit == 10) return arena_default_answer();
    if (question == ARENA_PLACE_THREE) return arena_place_three(arena_point(2, 1), arena_point(4, 6), arena_point(0, 14));
    if (question == ARENA_CHOOSE) return arena_take(ARENA_WHITE);
    return turn->move_limit == 11 ? arena_take(ARENA_BLACK) : arena_place_two(arena_point(3, 10), arena_point(12, 1));
}

ARENA_EXPORT_BOT(choose)
ARENA_EXPORT_SWAP2(swap2)
