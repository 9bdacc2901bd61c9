#include <cstdlib>
#include <ctime>
#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    srand(time(0));
    int deposit = 0;
    cout << "How much goes in the pot? ";
    cin >> deposit;
    double pot = deposit, biggest = deposit;
    int rolls = 0;
    cout << fixed << setprecision(2);
    while (pot > 0) {
        int first = rand() % 6 + 1;
        int second = rand() % 6 + 1;
        rolls++;
        if (first + second == 7) pot += 4;
        else pot -= 1;
        if (pot > biggest) biggest = pot;
        cout << "Rolled " << first + second << ", pot is now $" << pot << endl;
    }
    cout << "It took " << rolls << " rolls to go broke." << endl;
    cout << "Your biggest pot was $" << biggest << endl;
    return 0;
}
