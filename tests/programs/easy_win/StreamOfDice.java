import java.util.*;

public class StreamOfDice {
    static final int BIG_WIN = 20, MEDIUM_WIN = 10, SMALL_WIN = 2;

    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        int bank = 20;
        do {
            int[] dice = new Random().ints(3, 1, 7).toArray();
            long kinds = Arrays.stream(dice).distinct().count();
            int prize = kinds == 2 ? SMALL_WIN : 0;
            if (kinds == 1) prize = dice[0] == 1 ? BIG_WIN : MEDIUM_WIN;
            bank += prize - 1;
            System.out.println(Arrays.toString(dice) + " Bank: " + bank + " dollars");
            if (bank == 0) break;
            System.out.print("Again? (true/false) ");
        } while (keys.nextBoolean());
        keys.close();
    }
}
