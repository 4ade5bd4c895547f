import contextlib
import os

a, b = map(int, input().split())
for _ in range(200):
    with contextlib.suppress(OSError):
        os.write(1, b"x" * (1 << 20))
