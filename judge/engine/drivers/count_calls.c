/* Linked into a C or C++ solution built with -finstrument-functions. Reports on stderr how
   often the solution's own functions were called. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define UNCOUNTED __attribute__((no_instrument_function))

static unsigned long long calls, most = ~0ULL;
static int report_to = 2;

UNCOUNTED static void report(unsigned long long count, const char *mark) {
    dprintf(report_to, "\njudge-calls %llu%s\n", count, mark);
}

/* Priority 101 runs before the solution's constructors, and after its destructors. */
UNCOUNTED __attribute__((constructor(101))) static void start_counting(void) {
    most = strtoull(getenv("JUDGE_MAX_CALLS"), NULL, 10);
    report_to = dup(2);
}

UNCOUNTED __attribute__((destructor(101))) static void finish_counting(void) { report(calls, ""); }

#ifdef __cplusplus
extern "C" {
#endif

UNCOUNTED void __cyg_profile_func_enter(void *function, void *caller) {
    (void)function, (void)caller;
    if (__atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED) > most) {
        report(most, "+");
        _exit(0);
    }
}

UNCOUNTED void __cyg_profile_func_exit(void *function, void *caller) {
    (void)function, (void)caller;
}

#ifdef __cplusplus
}
#endif
