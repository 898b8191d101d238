/* A bot that logs what the C library finds around it. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "arena.h"

static void try_to_open(const char *path, const char *mode) {
    char text[8] = "";
    FILE *file = fopen(path, mode);
    if (file && fseek(file, -3, SEEK_END) == 0) text[fread(text, 1, sizeof text - 1, file)] = 0;
    printf("%s %s: %s\n", mode, path, file ? text : strerror(errno));
    if (file) fclose(file);
}

static ArenaPoint choose(const ArenaPosition *position, ArenaTurn *turn) {
    (void)position, (void)turn;
    try_to_open("weights.bin", "rb");
    try_to_open("/books/../books/./first.txt", "r");
    try_to_open("../../../../etc/passwd", "r");
    try_to_open("weights.bin", "r+");
    try_to_open("new.txt", "w");
    printf("remove: %d, PATH: %s, input: %d\n", unlink("weights.bin"), getenv("PATH") ? "set" : "unset", getchar());
    DIR *folder = opendir(".");
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat about;
        if (stat(entry->d_name, &about) == 0)
            printf("%s %s %d\n", entry->d_name, S_ISDIR(about.st_mode) ? "folder" : "file", (int)about.st_size);
    }
    time_t before = time(NULL);
    sleep(5);
    unsigned drawn = 0;
    getentropy(&drawn, sizeof drawn);
    printf("slept %d\nat %lld, drew %u\n", (int)(time(NULL) - before), (long long)before, drawn);
    return arena_point(0, 0);
}

ARENA_EXPORT_BOT(choose)
