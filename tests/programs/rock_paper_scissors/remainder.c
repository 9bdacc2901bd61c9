#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    const char *names[] = {"Rock", "Paper", "Scissors"};
    int player, computer;

    srand(time(NULL));
    computer = rand() % 3;
    printf("Enter 0 for Rock, 1 for Paper, 2 for Scissors: ");
    if (scanf("%d", &player) != 1 || player < 0 || player > 2) {
        printf("Invalid choice.\n");
        return 0;
    }
    printf("You: %s\nComputer: %s\n", names[player], names[computer]);

    switch ((player - computer + 3) % 3) {
    case 0:
        printf("It's a draw.\n");
        break;
    case 1:
        printf("You win!\n");
        break;
    default:
        printf("You lose!\n");
    }
    return 0;
}
