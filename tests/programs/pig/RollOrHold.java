import java.util.*;

public class RollOrHold {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Random rng = new Random();
        int[] score = new int[2];
        int p = 1;
        while (score[p] < 100) {
            p = 1 - p;
            int turn = 0;
            while (true) {
                System.out.print("Player " + (p + 1) + ", (r)oll or (h)old? ");
                String key = in.next().toLowerCase();
                if (key.equals("h")) break;
                if (!key.equals("r")) continue;
                int die = rng.nextInt(6) + 1;
                System.out.println("Rolled " + die);
                if (die == 1) { turn = 0; break; }
                turn += die;
                System.out.println("Turn total: " + turn);
            }
            score[p] += turn;
            System.out.println("Scores: " + score[0] + " to " + score[1]);
        }
        System.out.println("Player " + (p + 1) + " wins!");
    }
}
