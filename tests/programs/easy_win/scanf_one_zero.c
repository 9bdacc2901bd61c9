#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define START 20
#define BIG_WIN 20
#define MEDIUM_WIN 10
#define SMALL_WIN 2

int main(void)
{
    int money = START, play = 0;
    int a, b, c;

    srand(time(NULL));
    printf("You have $%d. Play? (1 = yes, 0 = no): ", money);
    scanf("%d", &play);
    while (play == 1 && money > 0) {
        money = money - 1;
        a = rand() % 6 + 1;
        b = rand() % 6 + 1;
        c = rand() % 6 + 1;
        printf("Rolled %d %d %d\n", a, b, c);
        if (a == 1 && b == 1 && c == 1)
            money += BIG_WIN;
        else if (a == b && b == c)
            money += MEDIUM_WIN;
        else if (a == b || b == c || a == c)
            money += SMALL_WIN;
        printf("You have $%d. Again? (1 = yes, 0 = no): ", money);
        scanf("%d", &play);
    }
    printf("Game over\n");
    return 0;
}
