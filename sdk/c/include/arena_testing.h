/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* Runs a bot natively, for its tests. Include it in one file of them. Time is real here, and no limit is enforced. */
#ifndef ARENA_TESTING_H
#define ARENA_TESTING_H

#include <ctype.h>
#include <stdlib.h>
#include <time.h>

#include "arena_swap2.h"

#define ARENA_TEST_MOVE_TIME 100000

typedef struct {
    /* Such as "h8". */
    char move[8];
    int32_t evaluation;
    int depth;
} ArenaAnswer;

ARENA_I_C uint8_t *arena_v1_buffer(void);
ARENA_I_C void arena_v1_start(int32_t length);
ARENA_I_C int32_t arena_v1_choose(int32_t length);
ARENA_I_C int64_t arena_v1_swap2(int32_t length);

static ArenaAnswer arena_i_answer;
static clock_t arena_i_began;

int64_t arena_time_left(void) {
    int64_t left = ARENA_TEST_MOVE_TIME - (int64_t)(clock() - arena_i_began) * 1000000 / CLOCKS_PER_SEC;
    return left > 0 ? left : 0;
}

void arena_i_write_log(const char *text, int length) {
    (void)fwrite(text, 1, (size_t)length, stderr);
}

void arena_i_report(int32_t evaluation, int depth, const uint8_t *line, int length) {
    (void)line;
    (void)length;
    arena_i_answer.evaluation = evaluation;
    arena_i_answer.depth = depth;
}

static inline void arena_i_require(bool holds, const char *otherwise, const char *moves) {
    if (holds) return;
    (void)fprintf(stderr, "%s: %s\n", otherwise, moves);
    exit(1);
}

static inline uint8_t *arena_i_append(uint8_t *end, ArenaPoint point) {
    end[0] = (uint8_t)point.column;
    end[1] = (uint8_t)point.row;
    return end + 2;
}

/* Writes the request, starts the bot and then its clock, and returns the request's length. */
static inline int32_t arena_i_prepare(ArenaGame game, const char *moves, ArenaPosition *reached) {
    ArenaPosition position = arena_start_position(game, game == ARENA_OTHELLO ? 8 : 15);
    uint8_t *request = arena_v1_buffer(), *end = request + 64;
    for (int at = 0; at < 64; at++) request[at] = at >= 24 && at < 40 ? 0xff : 0;
    request[0] = 64;
    request[3] = (uint8_t)game;
    request[4] = (uint8_t)position.size;
    request[51] = 16; /* 256 MiB of memory */
    if (game == ARENA_OTHELLO) {
        const ArenaPoint discs[4] = {{4, 3}, {3, 4}, {3, 3}, {4, 4}};
        for (int index = 0; index < 4; index++) end = arena_i_append(end, discs[index]);
        request[58] = request[60] = 2;
    }
    for (const char *rest = moves + strspn(moves, " ,"); *rest; rest += strspn(rest, " ,")) {
        char *after = NULL;
        ArenaPoint point = arena_point(tolower((unsigned char)*rest) - 'a', (int)strtol(rest + 1, &after, 10) - 1);
        ArenaColor mover = position.to_move;
        arena_i_require(arena_play(&position, point), "this move is not legal", rest);
        end = arena_i_append(end, point);
        if (position.to_move == mover) end = arena_i_append(end, arena_point(ARENA_PASS, ARENA_PASS));
        request[62] += position.to_move == mover ? 2 : 1;
        rest = after;
    }
    arena_i_require(!position.is_over, "the game is already over", moves);

    const ArenaAnswer none = {"", ARENA_NO_EVALUATION, 0};
    arena_i_answer = none;
    arena_i_began = clock();
    arena_v1_start((int32_t)(end - request));
    arena_i_began = clock();
    *reached = position;
    return (int32_t)(end - request);
}

/* What the bot plays after these moves, such as "h8 i9". It exits if they, or the answer, are not legal. */
static inline ArenaAnswer arena_ask(ArenaGame game, const char *moves) {
    ArenaPosition position;
    int32_t code = arena_v1_choose(arena_i_prepare(game, moves, &position));
    arena_i_require(arena_is_legal(&position, arena_point(code % 256, code / 256)), "the answer is not legal", moves);
    (void)snprintf(arena_i_answer.move, sizeof arena_i_answer.move, "%c%d", 'a' + code % 256, (uint8_t)(code / 256 + 1));
    return arena_i_answer;
}

/* What a bot with ARENA_EXPORT_SWAP2 answers after no stones, three or five. It exits if a stone is not legal. */
static inline ArenaSwap2Answer arena_ask_swap2(ArenaGame game, const char *stones) {
    ArenaPosition position;
    int32_t length = arena_i_prepare(game, stones, &position);
    uint8_t *request = arena_v1_buffer(), count = request[62];
    arena_i_require(count == 0 || count == 3 || count == 5, "Swap2 asks after no stones, three or five", stones);
    request[2] = (uint8_t)(ARENA_PLACE_THREE + count / 2);
    uint64_t code = (uint64_t)arena_v1_swap2(length);
    ArenaSwap2Answer answer = {(ArenaColor)(code & 3), (uint8_t)(code >> 8), {{0, 0}}};
    for (int index = 0; index < answer.count && index < 3; index++) {
        code >>= 16;
        answer.stones[index] = arena_point((uint8_t)code, (uint8_t)(code >> 8));
        arena_i_require(arena_play(&position, answer.stones[index]), "the answer is not legal", stones);
    }
    return answer;
}

#endif
