/* Linked into a C or C++ solution built with -finstrument-functions. Writes how often the
   solution's own functions were called to a file in its working folder. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define UNCOUNTED __attribute__((no_instrument_function))

static unsigned long long calls, cap = ~0ULL;
static char report_path[4096];

UNCOUNTED static void report(unsigned long long count, const char *mark) {
    FILE *file = fopen(report_path, "w");
    if (!file) return;
    fprintf(file, "%llu%s", count, mark);
    fclose(file);
}

/* Priority 101 runs before the solution's constructors, and after its destructors. */
UNCOUNTED __attribute__((constructor(101))) static void start_counting(void) {
    cap = strtoull(getenv("JUDGE_MAX_CALLS"), NULL, 10);
    snprintf(report_path, sizeof report_path, "%s/%s", getenv("TMPDIR"), getenv("JUDGE_COUNT_FILE"));
}

UNCOUNTED __attribute__((destructor(101))) static void finish_counting(void) { report(calls, ""); }

#ifdef __cplusplus
extern "C" {
#endif

UNCOUNTED void __cyg_profile_func_enter(void *function, void *caller) {
    (void)function, (void)caller;
    if (__atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED) > cap) {
        report(cap, "+");
        _exit(0);
    }
}

UNCOUNTED void __cyg_profile_func_exit(void *function, void *caller) {
    (void)function, (void)caller;
}

#ifdef __cplusplus
}
#endif
