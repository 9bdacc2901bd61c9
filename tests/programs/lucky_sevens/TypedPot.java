import java.util.*;

public class TypedPot {
    public static void main(String[] args) {
        Random rng = new Random();
        System.out.print("How many dollars do you have? ");
        int pot = new Scanner(System.in).nextInt();
        int most = pot, rolls = 0;
        while (pot > 0) {
            rolls++;
            int a = rng.nextInt(6) + 1, b = rng.nextInt(6) + 1;
            if (a + b == 7) pot += 4;
            else pot--;
            most = Math.max(most, pot);
        }
        System.out.println("You are broke after " + rolls + " rolls.");
        System.out.println("The largest pot was $" + most + ".");
    }
}
