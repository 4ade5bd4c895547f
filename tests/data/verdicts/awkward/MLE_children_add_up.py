import os
import time

for _ in range(4):
    if os.fork() == 0:
        block = b"x" * (50 << 20)
        time.sleep(2.5)
        os._exit(0)
for _ in range(4):
    os.wait()
print(42)
