/* Preloaded into GNOME Mines and KMines, which take no seed: their random numbers come from the file $DICE. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned next(void) {
    static FILE *file;
    unsigned number;
    if (!file) file = fopen(getenv("DICE"), "r");
    clearerr(file); /* the file grows with each game */
    if (fscanf(file, "%u", &number) != 1) abort();
    return number;
}

int g_random_int_range(int begin, int end) { return begin + next() % (end - begin); }

/* QRandomGenerator::_fillRange. Only the generator that lays the mines is on the stack. */
void _ZN16QRandomGenerator10_fillRangeEPvS0_(void *generator, unsigned *begin, unsigned *end) {
    void (*original)(void *, unsigned *, unsigned *) = dlsym(RTLD_NEXT, __func__);
    if (labs((char *)generator - (char *)&original) > 65536) original(generator, begin, end);
    else while (begin < end) *begin++ = next();
}
