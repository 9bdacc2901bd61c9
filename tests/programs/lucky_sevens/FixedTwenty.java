package chapter4;

public class FixedTwenty {
    static int pot = 20, peak = 20, count;

    static int die() { return 1 + (int) (Math.random() * 6); }

    public static void main(String[] args) {
        do {
            int sum = die() + die();
            pot += sum == 7 ? 4 : -1;
            if (pot > peak) peak = pot;
            System.out.printf("%4d  dice %2d  pot $%d%n", ++count, sum, pot);
        } while (pot != 0);
        System.out.println("Rolls: " + count);
        System.out.println("Largest pot: $" + peak);
        System.exit(0);
    }
}
