#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int roll(void)
{
    return 1 + (int)(6.0 * rand() / (RAND_MAX + 1.0));
}

/* reads a whole line and gives back its first character */
int read_key(void)
{
    int first = getchar();
    int ch = first;
    while (ch != '\n' && ch != EOF)
        ch = getchar();
    return first;
}

int main(void)
{
    float pot = 20;
    srand((unsigned int)time(NULL));
    while (pot >= 1) {
        printf("Money: $%.2f\n", pot);
        printf("Hit Enter to roll or q to quit > ");
        int key = read_key();
        if (key == 'q' || key == EOF)
            return 0;
        pot -= 1;
        int x = roll();
        int y = roll();
        int z = roll();
        printf("(%d) (%d) (%d)\n", x, y, z);
        if (x == y && y == z)
            pot += x == 1 ? 20 : 10;
        else if (x == y || y == z || z == x)
            pot += 2;
    }
    puts("All your money is gone.");
    return 0;
}
