import java.util.Scanner;

public class CountedGuesses {
    public static void main(String[] args) {
        int secret = (int) (Math.random() * 100) + 1;
        Scanner in = new Scanner(System.in);
        int guess, tries = 0;
        do {
            System.out.print("Guess my number (1-100): ");
            guess = in.nextInt();
            tries++;
            if (guess > secret) System.out.println("Too high");
            else if (guess < secret) System.out.println("Too low");
        } while (guess != secret);
        System.out.println("Right! That took " + tries + " guesses.");
    }
}
