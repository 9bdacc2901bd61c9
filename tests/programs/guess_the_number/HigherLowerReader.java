package homework;

import java.io.*;
import java.util.concurrent.ThreadLocalRandom;

public class HigherLowerReader {
    static final int SECRET = ThreadLocalRandom.current().nextInt(1, 101);

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("I am thinking of a number from 1 to 100.");
        for (String line; (line = in.readLine()) != null; ) {
            try {
                int gap = Integer.parseInt(line.trim()) - SECRET;
                if (gap == 0) {
                    System.out.println("You got it!");
                    System.exit(0);
                }
                System.out.println(gap < 0 ? "Go higher." : "Go lower.");
            } catch (NumberFormatException e) {
                System.out.println("Whole numbers only.");
            }
        }
    }
}
