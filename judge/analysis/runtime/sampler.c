/* Linked into a C or C++ solution. It writes a line to a file in its working folder at each tick
   of CPU time, at a crash and at its deadline. The fields are those of Sample in sampling.py. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>
#ifdef __cplusplus
#include <iostream>
extern "C"
#endif
/* Not backtrace, open or write: a solution may have its own of those. */
int __backtrace(void **, int);

enum { MAX_FRAMES = 4096, WRITTEN_FRAMES = 96, OWN_FRAMES = 2, TICK_MICROSECONDS = 2000 };

static int samples;

/* A digest of the registers, which repeats when a loop makes no progress. */
static unsigned long long state_of(const ucontext_t *context) {
    unsigned long long digest = 0;
#ifdef __x86_64__
    const unsigned *floats = (const unsigned *)context->uc_mcontext.fpregs->_xmm;
    int i;
    for (i = 0; i <= REG_RIP; i++) digest = digest * 1000003 + context->uc_mcontext.gregs[i];
    for (i = 0; i < 64; i++) digest = digest * 1000003 + floats[i];
#endif
    (void)context;
    return digest;
}

static void on_signal(int number, siginfo_t *info, void *context) {
    static void *frames[MAX_FRAMES];
    static char line[64 + 20 * WRITTEN_FRAMES];
    int count = __backtrace(frames, MAX_FRAMES), past_end = feof(stdin) != 0, length, i;
    int crash = number != SIGPROF && number != SIGALRM;
    int written = count < WRITTEN_FRAMES ? count : WRITTEN_FRAMES;
    unsigned long long state = state_of((const ucontext_t *)context);
#ifdef __cplusplus
    past_end |= std::cin.eof();
#endif
    /* With a precision of 0, a state of 0 prints as nothing. */
    length = sprintf(line, "%s\t%d\t%.0llx\t%d", crash ? "crash" : "tick", past_end, state, count - written);
    for (i = OWN_FRAMES; i < written; i++) {
        /* A return address is that of the instruction after the call. */
        length += sprintf(line + length, "\t%lx", (unsigned long)frames[i] - (i > OWN_FRAMES));
    }
    line[length++] = '\n';
    if (syscall(SYS_write, samples, line, (size_t)length) < 0 || crash) _exit(1);
    if (number == SIGALRM) { /* what it has printed shows how far it got */
#ifdef __cplusplus
        std::cout.flush();
#endif
        fflush(stdout);
        _exit(0);
    }
    (void)info;
}

__attribute__((constructor(102))) static void start_sampling(void) {
    static const int signals[] = {SIGPROF, SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    static char spare_stack[1 << 17];
    static stack_t stack;
    static struct sigaction action;
    static struct itimerval ticks, deadline;
    double seconds = atof(getenv("JUDGE_SECONDS"));
    void *frame;
    unsigned i;
#ifdef __cplusplus
    static std::ios_base::Init streams;
#endif
    samples = fileno(fopen(".judge-samples", "a"));
    __backtrace(&frame, 1); /* the first call loads a library, which a signal handler can't do */
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    sigfillset(&action.sa_mask);
    for (i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
    ticks.it_value.tv_usec = ticks.it_interval.tv_usec = TICK_MICROSECONDS;
    deadline.it_value.tv_sec = (long)seconds;
    deadline.it_value.tv_usec = (long)((seconds - (double)(long)seconds) * 1e6);
    setitimer(ITIMER_PROF, &ticks, NULL);
    setitimer(ITIMER_REAL, &deadline, NULL);
}
