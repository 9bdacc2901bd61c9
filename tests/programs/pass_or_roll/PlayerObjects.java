import java.util.*;

public class PlayerObjects {
    static Scanner in = new Scanner(System.in);
    static Random rng = new Random();

    static class Player { String name; int total, passes = 3; }

    static String passOrRoll(String name) {
        while (true) {
            System.out.print("Player " + name + " (P)ass or (R)oll? ");
            String key = in.nextLine().trim().toUpperCase();
            if (key.equals("P") || key.equals("R")) return key;
            System.out.println("Enter P or R.");
        }
    }

    static void playTurn(Player p) {
        if (p.passes > 0 && passOrRoll(p.name).equals("P")) p.passes--;
        else {
            int face = rng.nextInt(6) + 1;
            System.out.println(p.name + " rolls " + face);
            p.total += face;
        }
        System.out.println(p.name + ": total " + p.total + ", passes " + p.passes);
    }

    public static void main(String[] args) {
        Player[] both = {new Player(), new Player()};
        for (Player p : both) {
            System.out.print("Name: ");
            p.name = in.nextLine();
        }
        int i = 1;
        do {
            i = 1 - i;
            playTurn(both[i]);
        } while (both[i].total < 21);
        System.out.println(both[1 - i].name + " wins!");
    }
}
