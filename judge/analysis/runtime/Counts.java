package judgeruntime;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;

/** Compiled into a Java solution that counts. The counters are a mapped file, as in counts.c. */
public final class Counts {
    private static final LongBuffer COUNTS = map();

    private static LongBuffer map() {
        try (RandomAccessFile file = new RandomAccessFile(".judge-counts", "rw")) {
            return file.getChannel()
                .map(FileChannel.MapMode.READ_WRITE, 0, file.length())
                .order(ByteOrder.nativeOrder())
                .asLongBuffer();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public static void call(int slot) {
        if (add(0, -1) < 0) Runtime.getRuntime().halt(0);
        add(slot, 1);
    }

    public static boolean on(int slot) {
        return COUNTS.get(slot) != 0;
    }

    public static boolean fired(int slot) {
        return add(slot + 1, 1) > 0;
    }

    private static long add(int slot, long amount) {
        long sum = COUNTS.get(slot) + amount;
        COUNTS.put(slot, sum);
        return sum;
    }
}
