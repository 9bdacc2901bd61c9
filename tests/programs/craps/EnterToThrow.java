package casino;

import java.util.Scanner;

public class EnterToThrow {
    static Scanner in = new Scanner(System.in);

    static int toss() {
        System.out.print("Press Enter to throw...");
        in.nextLine();
        int a = (int) (Math.random() * 6) + 1, b = (int) (Math.random() * 6) + 1;
        System.out.println("You threw " + a + " and " + b + " (" + (a + b) + ")");
        return a + b;
    }

    static void end(String words) {
        System.out.println(words);
        System.exit(1);
    }

    public static void main(String[] args) {
        int first = toss();
        if (first == 7 || first == 11) end("A natural. You win!");
        if (first < 4 || first == 12) end("Craps. You lose.");
        System.out.println("Throw " + first + " to win; a 7 loses.");
        while (true) {
            int next = toss();
            if (next == first) end("You win!");
            if (next == 7) end("You lose.");
        }
    }
}
