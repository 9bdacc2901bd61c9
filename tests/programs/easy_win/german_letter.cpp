// Würfelspiel mit drei Würfeln
#include <chrono>
#include <iostream>
#include <stdlib.h>
#include <thread>
#include <time.h>
using namespace std;

int wuerfeln() { return rand() % 6 + 1; }

int main()
{
   srand(time(0));
   int geld = 20;
   char antwort = 'j';
   cout << "Startgeld: " << geld << " Dollar" << endl;
   while (antwort == 'j')
   {
      geld--;
      cout << "Die Würfel rollen..." << endl;
      // eine zufällige Pause macht es spannender
      this_thread::sleep_for(chrono::milliseconds(100 + rand() % 400));
      int a = wuerfeln();
      int b = wuerfeln();
      int c = wuerfeln();
      cout << a << " | " << b << " | " << c << endl;
      if (a == 1 && b == 1 && c == 1) { geld += 20; }
      else if (a == b && b == c) { geld += 10; }
      else if (a == b || b == c || a == c) { geld += 2; }
      if (geld <= 0)
      {
         cout << "Du bist pleite!" << endl;
         return 0;
      }
      cout << "Du hast " << geld << " Dollar" << endl;
      cout << "Noch einmal? (j/n) ";
      cin >> antwort;
   }
   cout << "Tschüss!" << endl;
   return 0;
}
