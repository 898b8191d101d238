/* An NBoard engine that plays the first legal move. */
#include <stdio.h>

#include "arena_rules.h"

int main(void) {
    static char line[4096];
    ArenaPosition position = arena_start_position(ARENA_OTHELLO, 8);
    while (fgets(line, sizeof line, stdin) && strcmp(line, "quit\n") != 0) {
        if (strncmp(line, "ping", 4) == 0) {
            printf("pong%s", line + 4);
        } else if (strncmp(line, "set game", 8) == 0) {
            position = arena_start_position(ARENA_OTHELLO, 8);
            for (const char *at = strstr(line, "BO["); (at = strchr(at + 3, '['));)
                arena_play(&position, arena_point(at[1] - 'A', at[2] - '1'));
        } else if (strcmp(line, "go\n") == 0) {
            ArenaPoint moves[ARENA_MAX_POINTS] = {{0, 0}};
            arena_legal_moves(&position, moves);
            printf("=== %c%d/-1.25\n", 'A' + moves[0].column, moves[0].row + 1);
        }
        fflush(stdout);
    }
    return 0;
}
