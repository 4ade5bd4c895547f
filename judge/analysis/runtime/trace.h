/* Put after counts.h in a solution that is traced. See trace.c. */
#ifndef judge_value
#ifdef __cplusplus
extern "C" {
#endif
extern int judge_recording;
void judge_begin(char kind, int number);
void judge_number(long double value);
char judge_end(void);
char judge_deeper(void);
void judge_leave(char *frame);
#ifdef __cplusplus
}
template <class T> inline long double judge_value(const T &) { return __builtin_nanl(""); }
#define judge_numeric(T) inline long double judge_value(T value) { return value; }
judge_numeric(bool) judge_numeric(char) judge_numeric(short) judge_numeric(int) judge_numeric(long)
judge_numeric(long long) judge_numeric(unsigned) judge_numeric(unsigned long) judge_numeric(double)
judge_numeric(unsigned long long) judge_numeric(float)
#define judge_value(x) judge_value(x)
#else
/* GCC's classes 1 to 4 are the integers, and 8 is a real number. */
#define judge_is_number(x) (__builtin_classify_type(x) <= 4 || __builtin_classify_type(x) == 8)
#define judge_value(x) __builtin_choose_expr(judge_is_number(x), (x), __builtin_nanl(""))
#endif
#define judge_put(x) judge_number(judge_value(x))
#define judge_cut(rule) (!judge_recording || (judge_begin('F', rule), judge_end()))
#endif
