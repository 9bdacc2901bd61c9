// Name:          the dicehall project
// Section:       1
// Program Name:  Easy Win
//
// Description:   A dice game for one player, who starts with $20. Each roll
//                of three dice costs $1. Three ones win $20, any other three
//                alike win $10, and two alike win $2.
//                It reads y or n before each roll. It prints the dice, the
//                prize and the money after each roll, and the final money.

#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

const int STARTING_MONEY = 20;
const int STAKE = 1;
const int BIG_WIN = 20;
const int MEDIUM_WIN = 10;
const int SMALL_WIN = 2;

int prizeFor(int first, int second, int third)
{
    // Three alike must be tested first, because they contain a pair too.
    if (first == second && second == third)
        return first == 1 ? BIG_WIN : MEDIUM_WIN;
    if (first == second || first == third || second == third)
        return SMALL_WIN;
    return 0;
}

bool wantsToRoll()
{
    char answer = 'n';
    cout << "Roll for $" << STAKE << "? (y/n) ";
    cin >> answer;
    return answer == 'y' || answer == 'Y';
}

int main()
{
    // Seeding once, from the clock, gives different dice in every game.
    srand(time(0));
    int money = STARTING_MONEY;
    cout << "Welcome to Easy Win! You have $" << money << ".\n";

    while (money >= STAKE && wantsToRoll())
    {
        int first = rand() % 6 + 1;
        int second = rand() % 6 + 1;
        int third = rand() % 6 + 1;

        // Test lines: remove the // from these two to type the dice yourself.
        // cout << "Enter three dice: ";
        // cin >> first >> second >> third;

        int prize = prizeFor(first, second, third);
        money = money - STAKE + prize;
        cout << "You rolled " << first << " " << second << " " << third;
        cout << " and won $" << prize << ".\n";
        cout << "You have $" << money << ".\n\n";
    }

    cout << "Thanks for playing. You leave with $" << money << ".\n";
    return 0;
}
