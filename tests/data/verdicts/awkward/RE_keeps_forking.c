#include <unistd.h>

/* 512 processes at most, and each ends by itself. */
int main(void) {
    for (int i = 0; i < 9; i++)
        if (fork() == 0) setsid();
    sleep(10);
}
