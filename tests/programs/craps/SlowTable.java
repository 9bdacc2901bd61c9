import java.util.concurrent.ThreadLocalRandom;

public class SlowTable {
    static int point, rolls;

    public static void main(String[] args) throws InterruptedException {
        Boolean won = null;
        while (won == null) {
            Thread.sleep(200);
            int sum = ThreadLocalRandom.current().nextInt(1, 7)
                    + ThreadLocalRandom.current().nextInt(1, 7);
            System.out.println("Roll " + ++rolls + ": " + sum);
            if (point == 0) {
                if (sum == 7 || sum == 11) won = true;
                else if (sum == 2 || sum == 3 || sum == 12) won = false;
                else point = sum;
            } else if (sum == point) won = true;
            else if (sum == 7) won = false;
        }
        System.out.println("You " + (won ? "won" : "lost") + " in " + rolls + " rolls");
    }
}
