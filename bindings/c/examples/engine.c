/* `dizhu engine` in C: a query on each line, and an answer on each line. */

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dizhu.h"

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        line[strcspn(line, "\n")] = '\0';
        char *answer = dizhu_query(line);
        puts(answer);
        fflush(stdout);
        dizhu_free(answer);
    }
    free(line);
    return 0;
}
