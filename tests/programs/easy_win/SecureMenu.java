package games.dice;

import java.io.*;
import java.security.SecureRandom;

public class SecureMenu {
    static final int BIG_WIN = 20, MEDIUM_WIN = 10, SMALL_WIN = 2;

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        SecureRandom rng = new SecureRandom();
        double cash = 20;
        while (cash > 0) {
            System.out.printf("Cash: $%.2f%n1) Roll%n2) Quit%n> ", cash);
            String line = in.readLine();
            if (line == null || line.trim().equals("2")) System.exit(0);
            if (!line.trim().equals("1")) continue;
            cash -= 1;
            int a = 1 + rng.nextInt(6), b = 1 + rng.nextInt(6), c = 1 + rng.nextInt(6);
            Thread.sleep(100);
            System.out.printf("[%d] [%d] [%d]%n", a, b, c);
            if (a + b + c == 3) cash += BIG_WIN;
            else if (a == b && a == c) cash += MEDIUM_WIN;
            else if (a == b || a == c || b == c) cash += SMALL_WIN;
        }
        System.out.println("You are broke.");
        System.exit(1);
    }
}
