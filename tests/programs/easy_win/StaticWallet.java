import java.util.Scanner;

public class StaticWallet {
    static final int BIG_WIN = 20, MEDIUM_WIN = 10, SMALL_WIN = 2;
    static int money = 20;
    static Scanner in = new Scanner(System.in);

    static int die() { return (int) (Math.random() * 6) + 1; }

    public static void main(String[] args) {
        while (money > 0) {
            System.out.print("You have $" + money + ". Roll? (y/n) ");
            if (!in.next().equalsIgnoreCase("y")) break;
            money--;
            int a = die(), b = die(), c = die();
            System.out.println("Dice: " + a + " " + b + " " + c);
            if (a == b && b == c) money += a == 1 ? BIG_WIN : MEDIUM_WIN;
            else if (a == b || b == c || a == c) money += SMALL_WIN;
        }
        System.out.println("You end with $" + money);
    }
}
