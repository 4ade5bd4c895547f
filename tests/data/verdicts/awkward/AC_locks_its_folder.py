import os

start = os.getcwd()
for _ in range(1100):
    os.mkdir("deeper")
    os.chdir("deeper")
os.chmod(f"{start}/deeper", 0)
print(42)
