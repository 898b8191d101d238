#include <assert.h>

#include "arena_testing.h"

int main(void) {
    ArenaAnswer taking_every_disc = arena_ask(ARENA_OTHELLO, "e6 f4 e3 f6 g5 d6 e7 f5");
    assert(strcmp(taking_every_disc.move, "c5") == 0);
    puts("ok");
    return 0;
}
