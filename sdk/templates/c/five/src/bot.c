#include "arena.h"

/* What it is worth to make a row of each length. */
static const int WORTH[6] = {0, 0, 2, 12, 100, 10000};

/* The rows that a stone of this colour would make at the point. */
static int rows_made(const ArenaPosition *position, ArenaPoint point, ArenaColor color) {
    int total = 0;
    for (int axis = 0; axis < 4; axis++) {
        int length = arena_row_length(position, point, axis, color);
        total += WORTH[length < 5 ? length : 5];
    }
    return total;
}

/* Takes the point that makes, or blocks, the longest rows. */
static ArenaPoint choose(const ArenaPosition *position, ArenaTurn *turn) {
    ArenaPoint moves[ARENA_MAX_POINTS], best = {0, 0};
    int count = arena_legal_moves(position, moves), best_score = -1, ties = 0;
    for (int index = 0; index < count; index++) {
        int score = 3 * rows_made(position, moves[index], position->to_move) +
                    rows_made(position, moves[index], arena_opponent(position->to_move));
        if (score > best_score) ties = 0;
        /* Each of the equally good moves has the same chance. */
        if (score >= best_score && arena_random_below(turn, ++ties) == 0) {
            best = moves[index];
            best_score = score;
        }
    }
    arena_log("best moves: %d; %lld us left", ties, (long long)arena_time_left());
    arena_report(best_score, 1, &best, 1);
    return best;
}

ARENA_EXPORT_BOT(choose)
