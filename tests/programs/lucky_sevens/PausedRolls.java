import java.io.*;
import java.util.concurrent.ThreadLocalRandom;

public class PausedRolls {
    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        ThreadLocalRandom rng = ThreadLocalRandom.current();
        System.out.print("Starting pot: $");
        double pot = Integer.parseInt(in.readLine().trim()), top = pot;
        int rolls = 0;
        for (; pot > 0; rolls++) {
            System.out.print("Press Enter to roll");
            in.readLine();
            int a = rng.nextInt(1, 7), b = rng.nextInt(1, 7);
            Thread.sleep(5);
            pot = a + b == 7 ? pot + 4 : pot - 1;
            top = Math.max(top, pot);
            System.out.printf("%d and %d, pot $%.2f%n", a, b, pot);
        }
        System.out.printf("It took %d rolls. Your best was $%.2f.%n", rolls, top);
    }
}
