#include <iostream>
#include <random>
#include <string>

struct Player {
  std::string name;
  int total = 0;
  int passes = 3;

  bool wantsToPass() const {
    std::string line;
    while (true) {
      std::cout << "Player " << name << " (P)ass or (R)oll? ";
      if (!std::getline(std::cin, line)) return false;
      if (line == "P" || line == "p") return true;
      if (line == "R" || line == "r") return false;
      std::cout << "Please answer with P or R.\n";
    }
  }
};

int main() {
  std::mt19937 generator{std::random_device{}()};
  std::uniform_int_distribution<> d6(1, 6);
  Player players[2];
  for (Player &p : players) {
    std::cout << "Enter a name: ";
    std::getline(std::cin, p.name);
  }
  for (int turn = 0;; ++turn) {
    Player &current = players[turn % 2];
    if (current.passes > 0 && current.wantsToPass()) {
      current.passes -= 1;
      continue;
    }
    int face = d6(generator);
    current.total += face;
    std::cout << current.name << " rolls " << face << " -> " << current.total << "\n";
    if (current.total >= 21) {
      std::cout << players[(turn + 1) % 2].name << " is the winner!\n";
      return 0;
    }
  }
}
