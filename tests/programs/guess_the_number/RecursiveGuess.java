import java.util.*;

public class RecursiveGuess {
    static Scanner in = new Scanner(System.in);
    static int secret = new Random().nextInt(100) + 1;

    static void ask() throws InterruptedException {
        System.out.print("Your guess? ");
        int guess = Integer.parseInt(in.nextLine().trim());
        Thread.sleep(100);
        if (guess == secret) {
            System.out.println("Correct, it was " + secret + ".");
            return;
        }
        System.out.println(guess + " is too " + (guess < secret ? "small" : "big"));
        ask();
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println("Find the number between 1 and 100.");
        ask();
    }
}
