package lab4;

import java.io.*;
import java.util.concurrent.ThreadLocalRandom;

public class ReaderRounds {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static int[] total = {0, 0, 0}, passes = {0, 3, 3};

    static void turn(int n) throws Exception {
        String key = "r";
        while (passes[n] > 0) {
            System.out.print("Player " + n + " (P)ass or (R)oll? ");
            key = in.readLine().toLowerCase();
            if (key.matches("[pr]")) break;
            System.out.println("Invalid choice");
        }
        if (key.equals("p")) passes[n]--;
        else {
            int face = ThreadLocalRandom.current().nextInt(1, 7);
            Thread.sleep(50);
            System.out.println("Rolled " + face);
            total[n] += face;
        }
        System.out.printf("Player %d has %d (%d passes)%n", n, total[n], passes[n]);
    }

    public static void main(String[] args) throws Exception {
        while (total[1] < 21 && total[2] < 21) {
            turn(1);
            if (total[1] < 21) turn(2);
        }
        System.out.println("Player " + (total[1] >= 21 ? 2 : 1) + " is the winner!");
    }
}
