import java.util.Scanner;

public class ExitOnBust {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] sum = new int[2], left = {3, 3};
        for (int p = 0; ; p ^= 1) {
            char key = left[p] == 0 ? 'R' : '?';
            while (key != 'P' && key != 'R') {
                System.out.print("Player " + (p + 1) + " (P)ass or (R)oll? ");
                key = Character.toUpperCase(in.next().charAt(0));
                if (key != 'P' && key != 'R') System.err.println("Try again.");
            }
            if (key == 'P') left[p]--;
            else {
                int face = (int) Math.floor(Math.random() * 6 + 1);
                sum[p] += face;
                System.out.println("The die shows " + face);
            }
            System.out.println("Total: " + sum[p] + "  Passes: " + left[p]);
            if (sum[p] > 20) {
                System.out.println("Player " + (p + 1) + " loses");
                System.exit(1);
            }
        }
    }
}
