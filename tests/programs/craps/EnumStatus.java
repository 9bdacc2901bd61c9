import java.security.SecureRandom;

public class EnumStatus {
    private static final SecureRandom RNG = new SecureRandom();
    private enum Status { CONTINUE, WON, LOST }

    static int roll() {
        int a = 1 + RNG.nextInt(6), b = 1 + RNG.nextInt(6);
        System.out.printf("Player rolled %d + %d = %d%n", a, b, a + b);
        return a + b;
    }

    public static void main(String[] args) {
        int point = roll();
        Status status = switch (point) {
            case 7, 11 -> Status.WON;
            case 2, 3, 12 -> Status.LOST;
            default -> Status.CONTINUE;
        };
        if (status == Status.CONTINUE) System.out.println("Point is " + point);
        while (status == Status.CONTINUE) {
            int sum = roll();
            if (sum == point) status = Status.WON;
            else if (sum == 7) status = Status.LOST;
        }
        System.out.println(status == Status.WON ? "Player wins" : "Player loses");
    }
}
