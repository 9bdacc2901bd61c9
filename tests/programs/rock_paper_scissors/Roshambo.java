import java.util.Scanner;

public class Roshambo {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        String[] hands = {"scissors", "rock", "paper"};
        String answer;
        do {
            System.out.print("Enter rock, paper or scissors: ");
            String user = keyboard.nextLine().toLowerCase();
            String computer = hands[(int) (Math.random() * 3)];
            System.out.println("The computer is " + computer + ". You are " + user + ".");

            if (user.equals(computer)) {
                System.out.println("It is a draw");
            } else if (user.equals("rock") && computer.equals("scissors")
                    || user.equals("paper") && computer.equals("rock")
                    || user.equals("scissors") && computer.equals("paper")) {
                System.out.println("You won");
            } else {
                System.out.println("You lost");
            }
            System.out.print("Another game? (yes/no) ");
            answer = keyboard.nextLine();
        } while (answer.equalsIgnoreCase("yes"));
    }
}
