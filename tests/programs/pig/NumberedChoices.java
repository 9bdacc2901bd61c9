import java.security.SecureRandom;
import java.util.Scanner;

public class NumberedChoices {
    static int[] bank = {0, 0};
    static int who, held;

    static void swap() {
        held = 0;
        who = 1 - who;
        System.out.printf("Player 1: %d | Player 2: %d%n", bank[0], bank[1]);
    }

    public static void main(String[] args) throws InterruptedException {
        Scanner in = new Scanner(System.in);
        SecureRandom rng = new SecureRandom();
        while (true) {
            System.out.printf("Player %d, turn total %d%n", who + 1, held);
            System.out.print("1 = roll, 2 = hold: ");
            String pick = in.next();
            if (pick.equals("1")) {
                int die = rng.nextInt(1, 7);
                Thread.sleep(30);
                System.out.println("Die: " + die);
                if (die == 1) swap();
                else held += die;
            } else if (pick.equals("2")) {
                bank[who] += held;
                if (bank[who] >= 100) break;
                swap();
            }
        }
        System.out.println("The winner is Player " + (who + 1));
    }
}
