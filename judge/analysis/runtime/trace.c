/* Linked into a C or C++ solution that is traced. It writes one line for each event to a file in
   its working folder. The fields are those that read_events in tracing.py reads. */

#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

int judge_recording;
static FILE *events;
static long depth, steps_left;

void judge_begin(char kind, int number) {
    fprintf(events, "%c\t%ld\t%d", kind, depth, number);
    if (kind == 'E') steps_left--;
}

void judge_number(long double value) {
    if (value == value) fprintf(events, "\t%.15Lg", value);
    else fputc('\t', events);
}

char judge_end(void) {
    fputc('\n', events);
    judge_recording = steps_left >= 0;
    return 1;
}

char judge_deeper(void) { return (char)++depth; }

void judge_leave(char *frame) {
    (void)frame;
    depth--;
}

__attribute__((constructor(101))) static void start_tracing(void) {
    steps_left = atol(getenv("JUDGE_STEPS"));
    events = fopen(".judge-trace", "w");
    judge_recording = 1;
    setvbuf(events, NULL, _IOLBF, BUFSIZ); /* so that a crash loses no whole line */
}

#ifdef __cplusplus
}
#endif
