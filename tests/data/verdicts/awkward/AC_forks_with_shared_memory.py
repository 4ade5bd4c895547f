import os
import time

block = b"x" * (40 << 20)
for _ in range(6):
    if os.fork() == 0:
        time.sleep(0.2)
        os._exit(0)
for _ in range(6):
    os.wait()
print(42)
