class Main {
    static Object sink;

    static int down(int depth) {
        return depth == 0 ? 42 : down(depth - 1);
    }

    public static void main(String[] arguments) {
        for (int i = 0; i < 4000; i++) sink = new byte[100_000];
        System.out.println(down(200_000));
    }
}
