// An ordinary Gomocup engine, which knows nothing of the arena. It thinks until its time is up, reads a book if
// there is one, and never flushes.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

static int size;
static long turn_millis;
static std::vector<bool> taken;

static void take(int x, int y) { taken[y * size + x] = true; }

static void play() {
    auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(turn_millis);
    int cell = 0, x = 0, y = 0;
    do cell = std::rand() % (size * size);
    while (taken[cell] || std::chrono::steady_clock::now() < end);
    if (FILE *book = std::fopen("books/first.txt", "r")) {
        if (std::fscanf(book, "%d %d", &x, &y) == 2 && !taken[y * size + x]) cell = y * size + x;
        std::fclose(book);
    }
    x = cell % size, y = cell / size;
    take(x, y);
    std::cerr << "thought hard\n";
    std::printf("MESSAGE depth 3 ev -12 pv %c%d\n%d,%d\n", 'A' + x, y + 1, x, y);
}

int main() {
    std::srand(static_cast<unsigned>(std::time(nullptr)));
    int x = 0, y = 0;
    for (std::string line; std::getline(std::cin, line) && line != "END\r";) {
        const char *text = line.c_str();
        if (std::sscanf(text, "START %d", &size) == 1) {
            taken.assign(static_cast<size_t>(size) * size, false);
            std::puts("OK");
        } else if (std::sscanf(text, "%d,%d", &x, &y) == 2) {
            take(x, y);
        } else if (std::sscanf(text, "TURN %d,%d", &x, &y) == 2) {
            take(x, y);
            play();
        } else if (line == "BEGIN\r" || line == "DONE\r") {
            play();
        } else {
            std::sscanf(text, "INFO timeout_turn %ld", &turn_millis);
        }
    }
}
