#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int roll(void) {
    int c, sum;
    printf("Press return to roll.");
    while ((c = getchar()) != '\n' && c != EOF) {}
    sum = rand() % 6 + 1;
    sum += rand() % 6 + 1;
    printf("You rolled: %d\n", sum);
    return sum;
}

int main(void) {
    int point, next;
    srand(time(NULL));
    point = roll();
    if (point == 7 || point == 11) {
        printf("YOU WIN!\n");
        return 0;
    }
    if (point == 2 || point == 3 || point == 12) {
        printf("YOU LOSE!\n");
        return 0;
    }
    printf("Roll %d again to win, but a 7 loses.\n", point);
    do {
        next = roll();
    } while (next != point && next != 7);
    if (next == 7)
        printf("YOU LOSE!\n");
    else
        printf("YOU WIN!\n");
    return 0;
}
