public class Huge {
    public static void main(String[] arguments) {
        System.out.println(42 + (new long[40_000_000])[0]);
    }
}
