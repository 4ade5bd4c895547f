import mmap

numbers = mmap.mmap(0, 0, prot=mmap.PROT_READ).read().split()
with open("/dev/stdout", "w") as output:
    print(sum(map(int, numbers)), file=output)
