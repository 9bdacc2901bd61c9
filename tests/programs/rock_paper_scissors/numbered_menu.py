from random import randint

print("1. Rock")
print("2. Paper")
print("3. Scissors")
choice = int(input("Enter your choice: "))

number = randint(1, 3)
if number == 1:
    computer = "paper"
elif number == 2:
    computer = "rock"
else:
    computer = "scissors"
print("Computer picks " + computer)

if choice == 1 and computer == "scissors":
    print("Rock smashes scissors. You win!")
elif choice == 1 and computer == "paper":
    print("Paper covers rock. Computer wins!")
elif choice == 2 and computer == "rock":
    print("Paper covers rock. You win!")
elif choice == 2 and computer == "scissors":
    print("Scissors cut paper. Computer wins!")
elif choice == 3 and computer == "paper":
    print("Scissors cut paper. You win!")
elif choice == 3 and computer == "rock":
    print("Rock smashes scissors. Computer wins!")
else:
    print("Nobody wins, it is a tie.")
