/* Linked into a C or C++ solution that counts. The counters are a mapped file in its working
   folder, so that they outlast a crash or a kill. */

#undef __STRICT_ANSI__ /* which hides fileno */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

long *judge_counts;

void judge_stop(void) { _exit(0); }

/* Priority 101 runs before the solution's constructors. It uses stdio, as a search may well have
   globals called open and close. */
__attribute__((constructor(101))) static void map_counts(void) {
    FILE *file = fopen(".judge-counts", "r+");
    size_t size = (size_t)lseek(fileno(file), 0, SEEK_END);
    judge_counts = (long *)mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
    fclose(file);
}

#ifdef __cplusplus
}
#endif
