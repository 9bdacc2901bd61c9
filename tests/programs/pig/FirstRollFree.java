package edu.pig;

import java.io.*;

public class FirstRollFree {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    static int turn(String name, int banked) throws IOException {
        System.out.println(name + "'s turn. Score: " + banked);
        int pot = 0;
        do {
            int die = (int) (6 * Math.random() + 1);
            System.out.println(name + " rolls a " + die);
            if (die == 1) return banked;
            pot += die;
            if (banked + pot >= 100) {
                System.out.println(name + " wins with " + (banked + pot));
                System.exit(0);
            }
            System.out.print("Turn total " + pot + ". Roll again? (y/n) ");
        } while (in.readLine().toLowerCase().startsWith("y"));
        return banked + pot;
    }

    public static void main(String[] args) throws IOException {
        System.out.print("Name of player 1: ");
        String one = in.readLine();
        System.out.print("Name of player 2: ");
        String two = in.readLine();
        int a = 0, b = 0;
        while (true) {
            a = turn(one, a);
            b = turn(two, b);
        }
    }
}
