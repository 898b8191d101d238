#include <assert.h>

#include "arena_testing.h"

int main(void) {
    ArenaAnswer winning = arena_ask(ARENA_GOMOKU, "a1 a3 b1 b3 c1 c3 d1 d3");
    assert(strcmp(winning.move, "e1") == 0);
    ArenaAnswer blocking = arena_ask(ARENA_GOMOKU, "a1 a3 b1 c5 c1 e7 d1");
    assert(strcmp(blocking.move, "e1") == 0);
    puts("ok");
    return 0;
}
