import os

print(42 + len(os.listdir()))
