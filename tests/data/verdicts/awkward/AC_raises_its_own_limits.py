import resource
import sys

resource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)
sys.setrecursionlimit(10**6)


def down(depth):
    return down(depth - 1) if depth else 42


print(down(200_000))
