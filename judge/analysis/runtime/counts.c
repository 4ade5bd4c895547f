/* Linked into a C or C++ solution that counts. The counters are a mapped file in its working
   folder, so that they outlast a crash or a kill. */

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

long *judge_counts;

void judge_stop(void) { _exit(0); }

/* Priority 101 runs before the solution's constructors. */
__attribute__((constructor(101))) static void map_counts(void) {
    int file = open(".judge-counts", O_RDWR);
    size_t size = (size_t)lseek(file, 0, SEEK_END);
    judge_counts = (long *)mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

#ifdef __cplusplus
}
#endif
