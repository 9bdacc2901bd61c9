#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

char pass_or_roll(const char *name)
{
    char c;
    do {
        printf("Player %s (P)ass or (R)oll? ", name);
        if (scanf(" %c", &c) != 1)
            exit(1);
        c = toupper(c);
        if (c != 'P' && c != 'R')
            printf("Error, enter P or R\n");
    } while (c != 'P' && c != 'R');
    return c;
}

void play_turn(const char *name, int *total, int *passes)
{
    if (*passes > 0 && pass_or_roll(name) == 'P') {
        *passes -= 1;
        printf("%s passed, %d left\n", name, *passes);
        return;
    }
    *total += rand() % 6 + 1;
    printf("%s rolled and has %d\n", name, *total);
}

int main(void)
{
    char one[40], two[40];
    int sum1 = 0, sum2 = 0, left1 = 3, left2 = 3;

    srand(time(NULL));
    printf("First player's name: ");
    scanf("%39s", one);
    printf("Second player's name: ");
    scanf("%39s", two);
    while (1) {
        play_turn(one, &sum1, &left1);
        if (sum1 >= 21)
            break;
        play_turn(two, &sum2, &left2);
        if (sum2 >= 21)
            break;
    }
    printf("%s won!\n", sum1 >= 21 ? two : one);
    return 0;
}
