/* What a game server asks, from several threads at once: bid, lead, follow, and the referee. */

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "dizhu.h"

enum { THREADS = 4, QUERIES = 4, STACK_BYTES = 256 * 1024 };

static const char *const queries[QUERIES] = {
    "{\"op\": \"bid\", \"hand\": \"345679TJQKAA222BR\", \"bids\": [1]}",
    "{\"op\": \"play\", \"hand\": \"33455678899TJQKA222R\", \"kitty\": \"58R\", \"history\": []}",
    "{\"op\": \"play\", \"hand\": \"3445679TJQKKAA22B\", \"kitty\": \"58R\", \"history\": [\"33\"]}",
    "{\"op\": \"beats\", \"play\": \"3333\", \"over\": \"22\"}",
};

static void *ask_all(void *table) {
    char **answers = table;
    for (int n = 0; n < QUERIES; n++) answers[n] = dizhu_query(queries[n]);
    return NULL;
}

int main(void) {
    char *answers[THREADS][QUERIES];
    pthread_t threads[THREADS];
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, STACK_BYTES);
    for (int t = 0; t < THREADS; t++) {
        if (pthread_create(&threads[t], &small_stack, ask_all, answers[t]) != 0) return 1;
    }
    for (int t = 0; t < THREADS; t++) pthread_join(threads[t], NULL);
    pthread_attr_destroy(&small_stack);

    printf("dizhu %s\n", dizhu_version());
    int failed = 0;
    for (int n = 0; n < QUERIES; n++) {
        puts(answers[0][n]);
        failed |= strstr(answers[0][n], "\"error\"") != NULL;
        for (int t = 1; t < THREADS; t++) failed |= strcmp(answers[t][n], answers[0][n]) != 0;
        for (int t = 0; t < THREADS; t++) dizhu_free(answers[t][n]);
    }
    return failed;
}
