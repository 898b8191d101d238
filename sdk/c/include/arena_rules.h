/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/* The rules of Gomoku, Renju and Othello, for C and C++. A position is a plain value: copy it to look ahead. */
#ifndef ARENA_RULES_H
#define ARENA_RULES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define ARENA_MAX_SIZE 20
#define ARENA_MAX_POINTS 400

typedef enum { ARENA_GOMOKU, ARENA_GOMOKU_STANDARD, ARENA_RENJU, ARENA_OTHELLO } ArenaGame;

typedef enum { ARENA_EMPTY, ARENA_BLACK, ARENA_WHITE, ARENA_OFF_BOARD } ArenaColor;

/* From 0 at the top left: h8 is {7, 7}. */
typedef struct {
    int column, row;
} ArenaPoint;

typedef struct {
    ArenaGame game;
    int size;
    /* While the game is not over, this side has a legal move: Othello's passes are made for it. */
    ArenaColor to_move;
    bool is_over;
    /* ARENA_EMPTY for a draw, and while the game goes on. */
    ArenaColor winner;
    /* ArenaColors, by row and then column. */
    uint8_t cells[ARENA_MAX_SIZE][ARENA_MAX_SIZE];
} ArenaPosition;

/* Four directions, and then their opposites. */
static const ArenaPoint ARENA_DIRECTIONS[8] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}};

static inline ArenaPoint arena_point(int column, int row) {
    ArenaPoint point = {column, row};
    return point;
}

static inline ArenaPoint arena_step(ArenaPoint from, int direction, int steps) {
    ArenaPoint step = ARENA_DIRECTIONS[direction];
    return arena_point(from.column + steps * step.column, from.row + steps * step.row);
}

static inline ArenaColor arena_opponent(ArenaColor color) {
    return color == ARENA_BLACK ? ARENA_WHITE : ARENA_BLACK;
}

static inline ArenaColor arena_stone(const ArenaPosition *position, ArenaPoint point) {
    bool is_on_board = point.column >= 0 && point.column < position->size && point.row >= 0 && point.row < position->size;
    return is_on_board ? (ArenaColor)position->cells[point.row][point.column] : ARENA_OFF_BOARD;
}

static inline int arena_count(const ArenaPosition *position, ArenaColor color) {
    int count = 0;
    for (int row = 0; row < position->size; row++)
        for (int column = 0; column < position->size; column++) count += position->cells[row][column] == color;
    return count;
}

/* How many stones of the colour follow the point, without a gap, in one of ARENA_DIRECTIONS. */
static inline int arena_stones_from(const ArenaPosition *position, ArenaPoint point, int direction, ArenaColor color) {
    int count = 0;
    while (arena_stone(position, arena_step(point, direction, count + 1)) == color) count++;
    return count;
}

/* The length of the row that a stone at the point is, or would be, part of. `axis` is 0 to 3. */
static inline int arena_row_length(const ArenaPosition *position, ArenaPoint point, int axis, ArenaColor color) {
    return 1 + arena_stones_from(position, point, axis, color) + arena_stones_from(position, point, axis + 4, color);
}

/* The functions whose names begin with arena_i_ are internal. */

static inline void arena_i_put(ArenaPosition *position, ArenaPoint point, ArenaColor color) {
    position->cells[point.row][point.column] = (uint8_t)color;
}

static inline bool arena_i_makes_five(const ArenaPosition *position, ArenaPoint point, ArenaColor color) {
    bool must_be_exact = position->game == ARENA_GOMOKU_STANDARD || (position->game == ARENA_RENJU && color == ARENA_BLACK);
    for (int axis = 0; axis < 4; axis++) {
        int length = arena_row_length(position, point, axis, color);
        if (length == 5 || (length > 5 && !must_be_exact)) return true;
    }
    return false;
}

/* The point just past Black's row through this one. */
static inline ArenaPoint arena_i_row_end(const ArenaPosition *position, ArenaPoint point, int direction) {
    return arena_step(point, direction, 1 + arena_stones_from(position, point, direction, ARENA_BLACK));
}

static inline int arena_i_ways_to_five(const ArenaPosition *position, ArenaPoint stone, int axis) {
    int ways = 0;
    for (int direction = axis; direction < 8; direction += 4) {
        ArenaPoint end = arena_i_row_end(position, stone, direction);
        ways += arena_stone(position, end) == ARENA_EMPTY && arena_row_length(position, end, axis, ARENA_BLACK) == 5;
    }
    return ways;
}

static inline bool arena_i_is_straight_four(const ArenaPosition *position, ArenaPoint stone, int axis) {
    return arena_row_length(position, stone, axis, ARENA_BLACK) == 4 && arena_i_ways_to_five(position, stone, axis) == 2;
}

static inline bool arena_i_is_foul(ArenaPosition *position, ArenaPoint point);

/* A three counts only if a move that is neither forbidden nor a five makes it a straight four. */
static inline bool arena_i_is_three(ArenaPosition *position, ArenaPoint stone, int axis) {
    for (int direction = axis; direction < 8; direction += 4) {
        ArenaPoint end = arena_i_row_end(position, stone, direction);
        if (arena_stone(position, end) != ARENA_EMPTY) continue;
        arena_i_put(position, end, ARENA_BLACK);
        bool makes_straight_four = arena_i_is_straight_four(position, stone, axis);
        arena_i_put(position, end, ARENA_EMPTY);
        if (makes_straight_four && !arena_i_makes_five(position, end, ARENA_BLACK) && !arena_i_is_foul(position, end))
            return true;
    }
    return false;
}

/* It tries stones on the board, and takes them off again. */
static inline bool arena_i_is_foul(ArenaPosition *position, ArenaPoint point) {
    if (arena_i_makes_five(position, point, ARENA_BLACK)) return false;
    int overlines = 0, fours = 0, threes = 0;
    arena_i_put(position, point, ARENA_BLACK);
    for (int axis = 0; axis < 4; axis++) {
        overlines += arena_row_length(position, point, axis, ARENA_BLACK) > 5;
        fours += arena_i_is_straight_four(position, point, axis) ? 1 : arena_i_ways_to_five(position, point, axis);
        threes += arena_i_is_three(position, point, axis);
    }
    arena_i_put(position, point, ARENA_EMPTY);
    return overlines > 0 || fours > 1 || threes > 1;
}

/* The discs that the side to move would turn in one direction. */
static inline int arena_i_flips(const ArenaPosition *position, ArenaPoint point, int direction) {
    int count = arena_stones_from(position, point, direction, arena_opponent(position->to_move));
    return arena_stone(position, arena_step(point, direction, count + 1)) == position->to_move ? count : 0;
}

static inline bool arena_is_legal(const ArenaPosition *position, ArenaPoint point) {
    if (position->is_over || arena_stone(position, point) != ARENA_EMPTY) return false;
    if (position->game == ARENA_OTHELLO) {
        for (int direction = 0; direction < 8; direction++)
            if (arena_i_flips(position, point, direction) > 0) return true;
        return false;
    }
    if (position->game != ARENA_RENJU || position->to_move != ARENA_BLACK) return true;
    ArenaPosition scratch = *position;
    return !arena_i_is_foul(&scratch, point);
}

/* Writes the legal moves, row by row, and returns how many there are. */
static inline int arena_legal_moves(const ArenaPosition *position, ArenaPoint moves[ARENA_MAX_POINTS]) {
    int count = 0;
    for (int row = 0; row < position->size; row++)
        for (int column = 0; column < position->size; column++)
            if (arena_is_legal(position, arena_point(column, row))) moves[count++] = arena_point(column, row);
    return count;
}

static inline bool arena_i_can_move(const ArenaPosition *position) {
    for (int row = 0; row < position->size; row++)
        for (int column = 0; column < position->size; column++)
            if (arena_is_legal(position, arena_point(column, row))) return true;
    return false;
}

static inline void arena_i_pass_or_finish_if_stuck(ArenaPosition *position) {
    if (arena_i_can_move(position)) return;
    if (position->game == ARENA_OTHELLO) {
        position->to_move = arena_opponent(position->to_move);
        if (arena_i_can_move(position)) return;
        int lead = arena_count(position, ARENA_BLACK) - arena_count(position, ARENA_WHITE);
        if (lead != 0) position->winner = lead > 0 ? ARENA_BLACK : ARENA_WHITE;
    }
    position->is_over = true;
}

/* Plays a move, or returns false and changes nothing. If the opponent must pass, the same side moves again. */
static inline bool arena_play(ArenaPosition *position, ArenaPoint point) {
    if (!arena_is_legal(position, point)) return false;
    ArenaColor mover = position->to_move;
    for (int direction = 0; position->game == ARENA_OTHELLO && direction < 8; direction++)
        for (int steps = arena_i_flips(position, point, direction); steps > 0; steps--)
            arena_i_put(position, arena_step(point, direction, steps), mover);
    arena_i_put(position, point, mover);
    position->to_move = arena_opponent(mover);
    if (position->game != ARENA_OTHELLO && arena_i_makes_five(position, point, mover)) {
        position->is_over = true;
        position->winner = mover;
    } else {
        arena_i_pass_or_finish_if_stuck(position);
    }
    return true;
}

/* The position before the first move. */
static inline ArenaPosition arena_start_position(ArenaGame game, int size) {
    ArenaPosition position = {game, size, ARENA_BLACK, false, ARENA_EMPTY, {{0}}};
    if (game == ARENA_OTHELLO) {
        position.cells[3][3] = position.cells[4][4] = ARENA_WHITE;
        position.cells[3][4] = position.cells[4][3] = ARENA_BLACK;
    }
    return position;
}

#endif
