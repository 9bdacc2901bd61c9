package dicehall;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.security.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/**
 * The rig for Java; README.md describes what it reads and reports. java.py points a
 * program's calls here. Each game loads the classes anew, so no static state is left.
 */
public final class Rig {
    static final long MAX_QUIET_NANOSECONDS = 2_000_000_000L;
    static final String MAIN = "(?!private).*void \\S+\\.main\\((java.lang.String\\[])?\\).*";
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
            System.setIn(new BufferedInputStream(new Input()));
            System.setOut(new PrintStream(new Output(), false, "UTF-8"));
            System.setErr(new PrintStream(new Output(), false, "UTF-8"));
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
                    if (startsFrom(loader.loadClass(name)))
                        return;
            } catch (Throwable error) {
                if (!over)
                    crashed(error);
            }
        }

        /** As Java 25 starts a class. Before that, only one kind of main would do. */
        boolean startsFrom(Class<?> program) throws Exception {
            Method main = Stream.of(program.getDeclaredMethods())
                .filter(m -> m.toString().matches(MAIN))
                .max(Comparator.comparing(Method::getParameterCount)).orElse(null);
            if (main == null)
                return false;
            boolean isStatic = Modifier.isStatic(main.getModifiers());
            boolean hasWords = main.getParameterCount() == 1;
            boolean isClassic = isStatic && hasWords && Modifier.isPublic(main.getModifiers());
            if (!isClassic && Runtime.version().feature() < 25) {
                report("crash machine\t:0\tJava 25. Before that, a program starts only from "
                    + "public static void main(String[] args)");
                return true;
            }
            Object instance = null;
            if (!isStatic) {
                Constructor<?> maker = program.getDeclaredConstructor();
                maker.setAccessible(true);
                instance = maker.newInstance();
            }
            main.setAccessible(true);
            main.invoke(instance, hasWords ? new Object[] {new String[0]} : new Object[0]);
            return true;
        }

        void crashed(Throwable error) {
            while (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError)
                error = error.getCause();
            StackTraceElement[] frames = error.getStackTrace();
            boolean inRig = frames.length > 0 && frames[0].getClassName().startsWith("dicehall.")
                && !frames[0].getMethodName().equals("require");
            boolean lacks = lacksSomething || error instanceof OutOfMemoryError
                || isLack(error) || isLack(error.getCause());
            String cause = error instanceof StackOverflowError ? "value"
                : lacks ? "machine"
                : inRig || error instanceof LinkageError ? "rig"
                : error instanceof NullPointerException ? "program" : "value";
            String problem = error.getClass().getSimpleName()
                + (error.getMessage() == null ? "" : ": " + error.getMessage());
            report("crash " + cause + "\t" + where(frames) + "\t" + problem.replaceAll("\\s+", " "));
        }
    }

    /** A stream that the program itself has closed is no lack of this machine's. */
    static boolean isLack(Throwable error) {
        return error instanceof IOException && !"Stream closed".equals(error.getMessage());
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
            OUTPUT.write((MARK + report + "\n").getBytes(StandardCharsets.UTF_8));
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
                line = new ByteArrayInputStream((ask("read") + "\n").getBytes(StandardCharsets.UTF_8));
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
        List<StackWalker.StackFrame> frames = WALKER.walk(all -> all
            .filter(f -> !f.getClassName().startsWith("dicehall.") && !f.getClassName().startsWith("java."))
            .limit(2).collect(Collectors.toList()));
        for (StackWalker.StackFrame frame : frames)
            site = (site * 1000003 + frame.getMethodName().hashCode()) * 65599 + frame.getByteCodeIndex();
        return Long.parseLong(ask("draw " + (site & 0x7FFFFFFF) + " " + highest + " " + own));
    }

    /** Refuses as the real generators do, so the crash is the program's. */
    static void require(boolean hasRoom) {
        if (!hasRoom)
            throw new IllegalArgumentException("bound must be greater than origin");
    }

    /** Stands in for Random and SplittableRandom. */
    public static class Dice extends Random {
        static final long UNIT = 1L << 53;
        final Random own;

        public Dice() { own = new Random(); }
        public Dice(long seed) { this(); setSeed(seed); }
        public Dice split() { return new Dice(); }

        public void setSeed(long seed) {
            if (own != null && !isOver()) {
                own.setSeed(seed);
                report("seed");
            }
        }

        protected int next(int bits) { return (int) draw((1L << bits) - 1, own.nextInt() >>> 32 - bits); }
        public int nextInt(int bound) { return (int) draw(bound - 1, own.nextInt(bound)); }
        public int nextInt(int low, int bound) { return (int) nextLong(low, bound); }
        public long nextLong(long bound) { return nextLong(0, bound); }
        public long nextLong() { return nextInt(); }
        public double nextDouble() { return (double) nextLong(UNIT) / UNIT; }
        public double nextDouble(double bound) { return nextDouble(0, bound); }
        public float nextFloat(float bound) { return nextFloat(0, bound); }
        public IntStream ints(long count, int low, int bound) { return ints(low, bound).limit(count); }
        public DoubleStream doubles() { return DoubleStream.generate(this::nextDouble); }
        public DoubleStream doubles(long count) { return doubles().limit(count); }

        public long nextLong(long low, long bound) {
            require(low < bound);
            long size = bound - low > 0 ? bound - low : Long.MAX_VALUE;
            return low + draw(size - 1, (long) (own.nextDouble() * size));
        }

        public double nextDouble(double low, double bound) {
            require(low < bound);
            return low + (bound - low) * nextDouble();
        }

        public float nextFloat(float low, float bound) {
            require(low < bound);
            return low + (bound - low) * nextFloat();
        }

        public IntStream ints(int low, int bound) {
            require(low < bound);
            return IntStream.generate(() -> nextInt(low, bound));
        }

        /** Half are below zero, so that a missing Math.abs shows. */
        public int nextInt() {
            int size = next(31);
            return (size >> 12 & 1) == 0 ? size : -size;
        }
    }

    /** Stands in for ThreadLocalRandom, which refuses a seed once it is made. */
    public static class LocalDice extends Dice {
        public static LocalDice current() { return new LocalDice(); }

        public void setSeed(long seed) {
            if (own != null)
                ThreadLocalRandom.current().setSeed(seed);
        }
    }

    /** Stands in for SecureRandom, to which a seed only adds. */
    public static class SecureDice extends Dice {
        public SecureDice() {}
        public SecureDice(byte[] seed) {}
        public static SecureDice getInstanceStrong() { return new SecureDice(); }
        public byte[] generateSeed(int size) { return new SecureRandom().generateSeed(size); }
        public void setSeed(long seed) {}
        public void setSeed(byte[] seed) {}

        public static SecureDice getInstance(String kind) throws NoSuchAlgorithmException {
            if (!kind.equals("Windows-PRNG"))
                SecureRandom.getInstance(kind);
            return new SecureDice();
        }
    }

    public static double random() { return new Dice().nextDouble(); }

    /** Its draws are no dice, but must come out the same in each game. */
    public static void shuffle(List<?> items) { Collections.shuffle(items, new Random(0)); }
    public static void shuffle(List<?> items, Dice dice) { shuffle(items); }

    /* Pauses, screens and exits */

    public static void exit(int status) { throw leave(); }
    public static void sleep(long milliseconds) throws InterruptedException { sleep(milliseconds, 0); }
    public static void sleep(Duration time) throws InterruptedException { sleep(0); }

    /** The real one is still called, for what it refuses. */
    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        if (milliseconds < 0 || nanoseconds != 0 || Thread.currentThread().isInterrupted())
            Thread.sleep(Math.min(milliseconds, 0), nanoseconds);
    }

    /** Stands still, unless watched. */
    public static long currentTimeMillis() { return game.started + game.clockCalls++ / 1000 * 1000; }

    public static Console console() {
        game.lacksSomething = true;
        return null;
    }

    public enum Unit {
        NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS;

        final TimeUnit real = TimeUnit.valueOf(name());

        public void sleep(long time) {}
        public long convert(long time, Unit from) { return real.convert(time, from.real); }
        public long toMillis(long time) { return real.toMillis(time); }
        public long toSeconds(long time) { return real.toSeconds(time); }
        public long toMinutes(long time) { return real.toMinutes(time); }
    }

    /** Stands in for ProcessBuilder, with which programs clear the screen. */
    public static final class Command {
        public Command(String... words) {}
        public Command(List<String> words) {}
        public Command command(String... words) { return this; }
        public Command inheritIO() { return this; }
        public Process start() throws IOException { return new ProcessBuilder("true").start(); }
    }
}
