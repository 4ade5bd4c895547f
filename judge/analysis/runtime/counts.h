/* Put at the top of each changed file of a C or C++ solution. See counts.c. */
#ifndef judge_call
#ifdef __cplusplus
extern "C" {
#endif
extern long *judge_counts;
void judge_stop(void);
#ifdef __cplusplus
}
#endif
#define judge_call(slot) (--judge_counts[0] < 0 ? judge_stop() : (void)++judge_counts[slot])
#define judge_on(slot) judge_counts[slot]
#define judge_fired(slot) (++judge_counts[slot + 1])
#endif
