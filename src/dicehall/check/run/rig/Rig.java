package dicehall;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/**
 * The rig for Java; README.md describes what it reads and reports. java.py points a
 * program's calls here. Each game loads the classes anew, so no static state is left.
 */
public final class Rig {
    static final long MAX_QUIET_NANOSECONDS = 2_000_000_000L;
    static final String MARK = System.getenv("DICEHALL_MARK");
    static final BufferedReader ORDERS = new BufferedReader(
        new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
    static final OutputStream OUTPUT =
        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    static final Map<String, byte[]> CLASSES = new HashMap<>();
    static final StackWalker WALKER = StackWalker.getInstance();
    static volatile Game game;

    public static void main(String[] names) throws Exception {
        for (String line; (line = ORDERS.readLine()) != null; ) {
            Game playing = game = new Game(names, Long.parseLong(line.split(" ")[1]));
            System.setIn(new Input());
            System.setOut(new PrintStream(new Output(), false, "UTF-8"));
            System.setErr(System.out);
            playing.start();
            watch(playing);
            report("end 0 " + playing.quietest / 1_000_000);
        }
        Runtime.getRuntime().halt(0);
    }

    /** It counts processor time, not the clock's. */
    static void watch(Game playing) throws Exception {
        long seen = -1, since = 0;
        for (playing.join(500); playing.isAlive() && !playing.over; playing.join(500)) {
            long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(playing.getId());
            since = playing.steps == seen ? since : used;
            seen = playing.steps;
            playing.quietest = Math.max(playing.quietest, used - since);
            if (used - since > MAX_QUIET_NANOSECONDS) {
                report("loop " + where(playing.getStackTrace()));
                Runtime.getRuntime().halt(0);
            }
        }
        playing.over = true;
    }

    static final class Game extends Thread {
        final String[] names;
        final long started;
        volatile boolean over, lacksSomething;
        volatile long steps, quietest;
        long clockCalls, stops;

        Game(String[] names, long secondsLater) {
            super(null, null, "main", 16 << 20);
            this.names = names;
            started = System.currentTimeMillis() + 1000 * secondsLater;
        }

        public void run() {
            try {
                ClassLoader loader = new Loader();
                for (String name : names)
                    for (Method method : loader.loadClass(name).getDeclaredMethods())
                        if (method.getName().equals("main") && method.getParameterCount() == 1) {
                            method.setAccessible(true);
                            method.invoke(null, (Object) new String[0]);
                            return;
                        }
            } catch (Throwable error) {
                if (!over)
                    crashed(error);
            }
        }

        void crashed(Throwable error) {
            while (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError)
                error = error.getCause();
            StackTraceElement[] frames = error.getStackTrace();
            boolean inRig = frames.length > 0 && frames[0].getClassName().startsWith("dicehall.");
            boolean lacks = lacksSomething || error instanceof OutOfMemoryError
                || error instanceof IOException || error.getCause() instanceof IOException;
            String cause = error instanceof StackOverflowError ? "value"
                : lacks ? "machine"
                : inRig || error instanceof LinkageError ? "rig"
                : error instanceof NullPointerException ? "program" : "value";
            String problem = error.getClass().getSimpleName()
                + (error.getMessage() == null ? "" : ": " + error.getMessage());
            report("crash " + cause + "\t" + where(frames) + "\t" + problem.replaceAll("\\s+", " "));
        }
    }

    static final class Loader extends ClassLoader {
        Loader() { super("program", Rig.class.getClassLoader()); }

        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                if (!CLASSES.containsKey(name))
                    CLASSES.put(name, Files.readAllBytes(
                        Paths.get("dicehall-classes", name.replace('.', '/') + ".class")));
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
        }
    }

    static String where(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames)
            if ("program".equals(frame.getClassLoaderName()))
                return frame.getFileName() + ":" + frame.getLineNumber();
        return ":0";
    }

    /* The line to the checker */

    static synchronized void report(String report) {
        try {
            OUTPUT.write(MARK.concat(report).concat("\n").getBytes(StandardCharsets.UTF_8));
            OUTPUT.flush();
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }

    static String ask(String report) {
        if (isOver())
            throw leave();
        game.steps++;
        report(report);
        try {
            String reply = ORDERS.readLine();
            if (reply != null && reply.indexOf(' ') >= 0)
                return reply.substring(reply.indexOf(' ') + 1);
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
        throw leave();
    }

    static Game own() {
        return Thread.currentThread() instanceof Game ? (Game) Thread.currentThread() : game;
    }

    static boolean isOver() { return own().over; }

    /** A thread cannot be killed. One that catches even this is left asleep. */
    static Error leave() {
        own().over = true;
        while (++own().stops > 20)
            java.util.concurrent.locks.LockSupport.park();
        return new Error("the game is over", null, false, false) {};
    }

    static final class Output extends OutputStream {
        public void write(int one) throws IOException { write(new byte[] {(byte) one}, 0, 1); }

        public void write(byte[] bytes, int start, int count) throws IOException {
            if (isOver())
                throw leave();
            OUTPUT.write(bytes, start, count);
        }
    }

    static final class Input extends InputStream {
        ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

        InputStream line() {
            if (line.available() == 0)
                line = new ByteArrayInputStream(
                    ask("read").concat("\n").getBytes(StandardCharsets.UTF_8));
            return line;
        }

        public int available() { return line.available(); }
        public int read() throws IOException { return line().read(); }

        public int read(byte[] bytes, int start, int count) throws IOException {
            return line().read(bytes, start, count);
        }
    }

    /* Dice */

    static long draw(long highest, long own) {
        long site = 0;
        Iterator<StackWalker.StackFrame> frames = WALKER.walk(all -> all
            .filter(f -> !f.getClassName().startsWith("dicehall.") && !f.getClassName().startsWith("java."))
            .limit(2).collect(Collectors.toList())).iterator();
        while (frames.hasNext()) {
            StackWalker.StackFrame frame = frames.next();
            site = (site * 1000003 + frame.getMethodName().hashCode()) * 65599 + frame.getByteCodeIndex();
        }
        return Long.parseLong(ask("draw " + (site & 0x7FFFFFFF) + " " + highest + " " + own));
    }

    /** Stands in for Random, SecureRandom, SplittableRandom and ThreadLocalRandom. */
    public static class Dice extends Random {
        static final long UNIT = 1L << 53;
        final Random own;

        public Dice() { own = new Random(); }
        public Dice(byte[] seed) { this(); }
        public Dice(long seed) { this(); setSeed(seed); }
        public static Dice current() { return new Dice(); }
        public static Dice getInstanceStrong() { return new Dice(); }
        public static Dice getInstance(String kind) { return new Dice(); }

        public void setSeed(long seed) {
            if (own != null && !isOver()) {
                own.setSeed(seed);
                report("seed");
            }
        }

        protected int next(int bits) { return (int) draw((1L << bits) - 1, own.nextInt() >>> 32 - bits); }
        public int nextInt(int bound) { return (int) draw(bound - 1, own.nextInt(bound)); }
        public int nextInt(int low, int bound) { return low + nextInt(bound - low); }
        public long nextLong(long bound) { return draw(bound - 1, (long) (own.nextDouble() * bound)); }
        public long nextLong(long low, long bound) { return low + nextLong(bound - low); }
        public long nextLong() { return nextInt(); }
        public double nextDouble() { return (double) nextLong(UNIT) / UNIT; }
        public double nextDouble(double bound) { return bound * nextDouble(); }
        public double nextDouble(double low, double bound) { return low + nextDouble(bound - low); }
        public float nextFloat(float bound) { return bound * nextFloat(); }
        public float nextFloat(float low, float bound) { return low + nextFloat(bound - low); }
        public IntStream ints(int low, int bound) { return IntStream.generate(() -> nextInt(low, bound)); }
        public IntStream ints(long count, int low, int bound) { return ints(low, bound).limit(count); }
        public DoubleStream doubles() { return DoubleStream.generate(this::nextDouble); }
        public DoubleStream doubles(long count) { return doubles().limit(count); }

        /** Half are below zero, so that a missing Math.abs shows. */
        public int nextInt() {
            int size = next(31);
            return (size >> 12 & 1) == 0 ? size : -size;
        }
    }

    public static double random() { return new Dice().nextDouble(); }

    /** Its draws are no dice, but must come out the same in each game. */
    public static void shuffle(List<?> items) { Collections.shuffle(items, new Random(0)); }
    public static void shuffle(List<?> items, Dice dice) { shuffle(items); }

    /* Pauses, screens and exits */

    public static void exit(int status) { throw leave(); }
    public static void sleep(long milliseconds) {}
    public static void sleep(long milliseconds, int nanoseconds) {}

    /** Stands still, unless watched. */
    public static long currentTimeMillis() { return game.started + game.clockCalls++ / 1000 * 1000; }

    public static Console console() {
        game.lacksSomething = true;
        return null;
    }

    public enum Unit {
        NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS, MINUTES;

        public void sleep(long time) {}
    }

    /** Stands in for ProcessBuilder, with which programs clear the screen. */
    public static final class Command {
        public Command(String... words) {}
        public Command inheritIO() { return this; }
        public Process start() throws IOException { return new ProcessBuilder("true").start(); }
    }
}
