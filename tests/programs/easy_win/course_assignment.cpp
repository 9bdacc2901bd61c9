// Section: 2
// Program Name: Easy Win
// Description: A dice game. Reads y or n before each roll, and prints the
//              three dice and the money that is left.
#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

const int BIG_WIN = 20;
const int MEDIUM_WIN = 10;
const int SMALL_WIN = 2;

int main()
{
    int money = 20;
    int die1, die2, die3;
    char answer;

    srand(time(0));
    cout << "You have $" << money << ". Do you want to roll (y/n)? ";
    cin >> answer;
    while (money > 0 && (answer == 'y' || answer == 'Y'))
    {
        money--; // the roll is paid for first
        die1 = rand() % 6 + 1;
        die2 = rand() % 6 + 1;
        die3 = rand() % 6 + 1;
        // cout << "Enter the three dice: ";
        // cin >> die1 >> die2 >> die3;
        cout << "You rolled " << die1 << " " << die2 << " " << die3 << endl;

        // three ones are also three alike, so they are tested first
        if (die1 == 1 && die2 == 1 && die3 == 1)
            money += BIG_WIN;
        else if (die1 == die2 && die2 == die3)
            money += MEDIUM_WIN;
        else if (die1 == die2 || die1 == die3 || die2 == die3)
            money += SMALL_WIN;

        cout << "You now have $" << money << endl << endl;
        if (money > 0)
        {
            cout << "Roll again (y/n)? ";
            cin >> answer;
        }
    }
    cout << "Thank you for playing." << endl;
    return 0;
}
