#include <signal.h>
#include <stdio.h>

int main(void) {
    raise(SIGINT);
    puts("42");
}
